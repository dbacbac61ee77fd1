package backend

import "context"

// sqliteForeignKeys takes each target's name from the schema, since a key may spell it in another case.
const sqliteForeignKeys = `
	select t.name, k."from", target.name
	from sqlite_schema t, pragma_foreign_key_list(t.name) k join sqlite_schema target on target.name = k."table" collate nocase
	where t.type = 'table' and t.rootpage > 0 and target.type = 'table'
	group by t.name, k.id having count(*) = 1`

const postgresForeignKeys = postgresTableIDs + `
	select source.id, attname, target.id
	from pg_constraint join ids source on source.oid = conrelid join ids target on target.oid = confrelid
		join pg_attribute on attrelid = conrelid and attnum = conkey[1]
	where contype = 'f' and cardinality(conkey) = 1`

func (s *sqlite) references(ctx context.Context) (references []reference, err error) {
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	err = eachRow(s.conn, sqliteForeignKeys, func(r row) error {
		references = append(references, reference{r[0].text, r[1].text, r[2].text})
		return nil
	})
	return references, err
}

func (s *sqlite) update(ctx context.Context, id, change string) (int64, error) {
	if err := s.connect(ctx); err != nil {
		return 0, err
	}
	err := s.conn.Exec("update " + identifier(id) + " " + change)
	return s.conn.Changes(), err
}

func (p *postgres) references(ctx context.Context) (references []reference, err error) {
	if err := p.connect(ctx); err != nil {
		return nil, err
	}
	err = p.query(ctx, []string{postgresForeignKeys}, func(_ int, r row) error {
		references = append(references, reference{r[0].text, r[1].text, r[2].text})
		return nil
	})
	return references, err
}

func (p *postgres) update(ctx context.Context, id, change string) (int64, error) {
	if err := p.connect(ctx); err != nil {
		return 0, err
	}
	result := p.conn.ExecParams(ctx, "update "+id+" "+change, nil, nil, nil, nil).Read()
	return result.CommandTag.RowsAffected(), result.Err
}
