package backend

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// A table that differs is emptied and filled again, with all that refer to it. Putting back single rows would set off
// the foreign keys' cascades, which only a superuser can turn off, and would change the rows' order.

// postgresTableIDs gives each table and partition the id that postgresColumns gives the table.
const postgresTableIDs = `
	with ids as (
		select part.oid, case c.relkind when 'r' then 'only ' else '' end || format('%I.%I', n.nspname, c.relname) as id
		from pg_class part join pg_class c on c.oid = coalesce(pg_partition_root(part.oid), part.oid)
			join pg_namespace n on n.oid = c.relnamespace
		where part.relkind in ('r', 'p'))`

const postgresReferences = postgresTableIDs + `
	select target.id, source.id
	from pg_constraint join ids source on source.oid = conrelid join ids target on target.oid = confrelid
	where contype = 'f'`

// postgresReactions has, for each trigger and rule that is on, the statements that turn it off and on again.
const postgresReactions = postgresTableIDs + `
	select id, format('alter table only %s disable %s', oid::regclass, what),
		format('alter table only %s enable %s %s', oid::regclass,
			case mode when 'A' then 'always' when 'R' then 'replica' end, what)
	from ids join (
		select tgrelid, tgenabled, format('trigger %I', tgname) from pg_trigger where not tgisinternal or tgconstraint = 0
		union all select ev_class, ev_enabled, format('rule %I', rulename) from pg_rewrite
	) reactions (oid, mode, what) using (oid)
	where mode <> 'D'`

// PostgreSQL's codes of errors.
const (
	deadlockDetected      = "40P01"
	insufficientPrivilege = "42501"
	lockNotAvailable      = "55P03"
)

// truncateLock is below the second after which the server looks for a deadlock, and might end the app's transaction.
const truncateLock = "set local lock_timeout = '100ms'"

// rehearse rewrites every table and rolls that back, so that a database which cannot be put back is refused before a
// tool has written to it.
func (p *postgres) rehearse(ctx context.Context) error {
	present, err := p.read(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the database %s: %w", p, advise(err))
	}
	// setval is not rolled back, so the right to call it is asked for.
	var checks []string
	ids := slices.Sorted(maps.Keys(present.sequences))
	for _, id := range ids {
		checks = append(checks, "select where not has_sequence_privilege("+literal(id)+", 'update')")
	}
	err = p.query(ctx, checks, func(i int, _ row) error { return fmt.Errorf("this role cannot set the sequence %s", ids[i]) })
	if err == nil {
		err = p.transact(ctx, "begin", "rollback", func() error {
			return p.rewrite(ctx, slices.Sorted(maps.Keys(present.tables)), present)
		})
	}
	if err != nil {
		return fmt.Errorf("the rows of %s could not be put back after a write, so nothing was run: %w", p, advise(err))
	}
	return nil
}

func advise(err error) error {
	if hasCode(err, insufficientPrivilege) {
		return fmt.Errorf("%w; connect as the tables' owner or a superuser, or use reset in place of database", err)
	}
	return err
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == code
}

func (p *postgres) restore(ctx context.Context, saved *snapshot) error {
	present, err := p.read(ctx)
	if err != nil {
		return err
	}
	var changed []string
	pairs(saved, present, func(id string, _, _ *table) { changed = append(changed, id) })
	sequences := setSequences(saved, present)
	if len(changed)+len(sequences) == 0 {
		return nil
	}
	err = p.transact(ctx, "begin", "commit", func() error {
		if err := p.rewrite(ctx, changed, saved); err != nil {
			return err
		}
		return p.exec(ctx, sequences...)
	})
	// The app was still writing. Its transaction has gone on, and may have changed more.
	if hasCode(err, deadlockDetected) {
		return p.restore(ctx, saved)
	}
	return err
}

func setSequences(saved, present *snapshot) []string {
	var statements []string
	for id, now := range present.sequences {
		was, known := saved.sequences[id]
		if known && was == now {
			continue
		}
		// Only a restart makes the app's sessions drop the values that they have cached.
		if !known || now.cached {
			statements = append(statements, "alter sequence "+id+" restart")
		}
		if known {
			statements = append(statements, fmt.Sprintf("select setval(%s, %s, %t)", literal(id), was.value, was.called))
		}
	}
	return statements
}

// rewrite gives tables, and all that refer to them, their saved rows. It must run in a transaction.
func (p *postgres) rewrite(ctx context.Context, ids []string, saved *snapshot) error {
	if len(ids) == 0 {
		return nil
	}
	ids, err := p.withReferrers(ctx, ids)
	if err != nil {
		return err
	}
	// A table cannot be altered while checks of it are deferred.
	off, on := []string{"set constraints all immediate"}, []string{}
	if p.conn.ParameterStatus("is_superuser") == "on" {
		// This skips the foreign keys' checks, which is faster and lets rows back that a "not valid" key would not.
		off = append(off, "set local session_replication_role = replica")
	}
	err = p.query(ctx, []string{postgresReactions}, func(_ int, r row) error {
		if slices.Contains(ids, r[0].text) {
			off, on = append(off, r[1].text), append(on, r[2].text)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := p.exec(ctx, off...); err != nil {
		return err
	}
	if err := p.empty(ctx, ids); err != nil {
		return err
	}
	if err := p.fill(ctx, ids, saved); err != nil {
		return err
	}
	return p.exec(ctx, on...)
}

func (p *postgres) withReferrers(ctx context.Context, ids []string) ([]string, error) {
	referrers := map[string][]string{}
	err := p.query(ctx, []string{postgresReferences}, func(_ int, r row) error {
		referrers[r[0].text] = append(referrers[r[0].text], r[1].text)
		return nil
	})
	for i := 0; i < len(ids); i++ {
		for _, id := range referrers[ids[i]] {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids, err
}

// empty prefers truncate, after which rows lie in the order in which they are inserted. That has to wait for every
// transaction that has read the table, and some apps leave one open. Delete does not.
func (p *postgres) empty(ctx context.Context, ids []string) error {
	err := p.exec(ctx, "savepoint emptying", truncateLock, "truncate "+strings.Join(ids, ", "), "set local lock_timeout = '5s'")
	if !hasCode(err, lockNotAvailable) {
		return err
	}
	return p.exec(ctx, "rollback to emptying", atOnce(prefixed("delete from ", ids)))
}

func (p *postgres) fill(ctx context.Context, ids []string, saved *snapshot) error {
	var inserts []string
	var parameters [][]byte
	for _, id := range ids {
		t := saved.tables[id]
		if t == nil || len(t.rows) == 0 {
			continue
		}
		var values []string
		for i, c := range t.columns {
			values = append(values, fmt.Sprintf("(r->>%d)::%s", i, c.sqlType))
		}
		target := strings.TrimPrefix(id, "only ")
		if len(t.columns) > 0 {
			target += " (" + columnList(t) + ")"
		}
		parameters = append(parameters, encodeRows(t.rows))
		inserts = append(inserts, fmt.Sprintf(
			"insert into %s overriding system value select %s from jsonb_array_elements($%d) r",
			target, strings.Join(values, ", "), len(parameters)))
	}
	if len(inserts) == 0 {
		return nil
	}
	_, err := p.conn.ExecParams(ctx, atOnce(inserts), parameters, nil, nil, nil).Close()
	return err
}

// atOnce makes one statement of several. Foreign keys are checked at its end, so their order and cycles do not matter.
func atOnce(statements []string) string {
	var parts []string
	for i, statement := range statements {
		parts = append(parts, fmt.Sprintf("step%d as (%s)", i, statement))
	}
	return "with " + strings.Join(parts, ", ") + " select"
}

func encodeRows(rows []row) []byte {
	texts := make([][]*string, len(rows))
	for i, r := range rows {
		texts[i] = make([]*string, len(r))
		for j := range r {
			if r[j].kind != nullCell {
				texts[i][j] = &r[j].text
			}
		}
	}
	encoded, _ := json.Marshal(texts) // Strings always encode.
	return encoded
}
