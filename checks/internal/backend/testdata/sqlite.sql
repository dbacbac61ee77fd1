create table users (id integer primary key autoincrement, email text unique, password text, active boolean,
  shout text generated always as (upper(email)) stored);
create table orders (id integer primary key, user_id integer references users on delete cascade, total real);
create table audit (id integer primary key autoincrement, what text);
create table tags (name text, weight integer);
create table "odd ""name" (a text, b integer, "the value" blob, primary key (a, b)) without rowid;
create table sessions (id text primary key, user_id integer);
create virtual table notes using fts5(body);
create virtual table old_notes using fts4(body);
create virtual table places using rtree(id, x0, x1);

insert into users (email, password, active) values ('ana@example.com', 'first', 1), ('bo@example.com', 'second', 1);
insert into orders values (1, 1, 0.1), (2, 2, 1e300), (3, 1, null);
insert into tags values ('red', 1), ('red', 1), ('blue', 2);
insert into "odd ""name" values ('a', 1, x'00ff'), ('a', 2, 'text');
insert into notes values ('buy milk');
insert into old_notes values ('buy bread');
insert into places values (1, 0, 1);

create trigger audited after delete on orders begin insert into audit (what) values ('deleted'); end;
create trigger welcomed after insert on users begin insert into audit (what) values ('joined'); end;
