package backend

import "testing"

const forum = `
	create table people (id integer primary key, password_hash text);
	create table boards (id integer primary key);
	create table posts (id integer primary key, author integer references people, board integer references boards, body text, slug text);
	create table notices (id integer primary key, board integer references boards, body text);
	create table mottos (id integer primary key, author integer references people, body text check (body not like 'theirs%'));
	insert into people values (1, 'a'), (2, 'b'); insert into boards values (1), (2);
	insert into posts values (1, 1, 2, 'Own', 'own'), (2, 2, 1, 'Other', 'other'), (3, null, 1, 'Welcome', 'welcome');
	insert into notices values (1, 2, 'Closed'); insert into mottos values (1, 2, 'Onward')`

func TestSpread(t *testing.T) {
	for _, kind := range kinds(t) {
		t.Run(kind.name, func(t *testing.T) {
			a := kind.start(t)
			must(t, a.try(forum))
			found := a.dump()
			b := open(t, a.options())
			for _, step := range []struct {
				statements string
				want       []string
			}{
				{"update posts set body = 'mine' where id = 2", nil},
				{"insert into notices values (2, 1, 'mine')", nil},
				{"insert into posts values (4, null, 1, 'mine', '')", nil},
				{"insert into mottos values (2, 1, 'mine')", nil},
				{"insert into posts values (4, 1, 1, 'mine<b>', 'mine-b')", []string{"posts.body"}},
			} {
				must(t, b.Restore(t.Context()))
				must(t, a.try(step.statements))
				columns, err := b.Spread(t.Context(), "mine", "theirs")
				must(t, err)
				same(t, columns, step.want)
			}
			same(t, changesOf(t, b, a, "delete from posts where body like 'theirs%'"), []string{
				`removed posts[] (2) {"id":2,"author":2,"board":1,"body":"theirs Other","slug":"other"} > `,
			})
			must(t, b.Close())
			same(t, a.dump(), found)
		})
	}
}
