package backend

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/org/webmcp-check/checks/options"
)

const connectLimit = 10 * time.Second

// sessionSettings make every value's text exact, and make a policy that would hide rows an error.
const sessionSettings = `
	set client_encoding = 'UTF8'; set standard_conforming_strings = on; set extra_float_digits = 3;
	set datestyle = 'ISO'; set intervalstyle = 'postgres'; set bytea_output = 'hex';
	set row_security = off; set synchronous_commit = off; set jit = off; set statement_timeout = 0;
	set synchronize_seqscans = off; set max_parallel_workers_per_gather = 0; set lock_timeout = '5s'`

// postgresVersion moves with every commit in the cluster. A sequence can move without one.
const postgresVersion = `
	select pg_current_snapshot()::text || coalesce(string_agg(' ' || coalesce(pg_sequence_last_value(seqrelid), 0), ''), '')
	from pg_sequence where has_sequence_privilege(seqrelid, 'select, usage') and not pg_is_other_temp_schema(
		(select relnamespace from pg_class where oid = seqrelid))`

type postgres struct {
	config *pgconn.Config
	conn   *pgconn.PgConn
	// opened counts the connections so far, since a new cluster can repeat the versions of an old one.
	opened int
	// latest lends the next snapshot its tables that have not changed.
	latest *snapshot
}

func openPostgres(ctx context.Context, address *url.URL, opts *options.Options) (database, error) {
	config, err := postgresConfig(address, opts)
	if err != nil {
		return nil, err
	}
	p := &postgres{config: config, latest: &snapshot{}}
	if err := p.connect(ctx); err != nil {
		return nil, fmt.Errorf("cannot connect to the database %s: %w; check that it is running, and the URL's port, user "+
			"and password. In the action, the host of a job service is its name in the workflow", p, err)
	}
	if err := p.rehearse(ctx); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// postgresConfig refuses a host by its name alone. No name is looked up, so none can lead off this machine.
func postgresConfig(address *url.URL, opts *options.Options) (*pgconn.Config, error) {
	password, _ := address.User.Password()
	addSecret(opts, password)
	addSecret(opts, address.Query().Get("password"))
	config, err := pgconn.ParseConfig(address.String())
	if err != nil {
		return nil, fmt.Errorf("database is not a valid PostgreSQL URL: %w", err)
	}
	addSecret(opts, config.Password)

	// An app's URL may hold its own driver's options, as Prisma's ?schema=public, which the server would refuse.
	maps.DeleteFunc(config.RuntimeParams, func(name, _ string) bool { return name != "options" })
	config.RuntimeParams["application_name"] = "webmcp-check"
	config.ConnectTimeout = connectLimit
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) {
		return localAddresses(host, opts.Machine.Services), nil
	}
	for _, server := range append([]*pgconn.FallbackConfig{{Host: config.Host}}, config.Fallbacks...) {
		if localAddresses(server.Host, opts.Machine.Services) == nil {
			return nil, fmt.Errorf("the database's host %s is neither this machine nor a service of the job, and the check "+
				"rewrites the rows of its database; name a disposable one at localhost or, in the action, a job service",
				server.Host)
		}
	}
	return config, nil
}

// localAddresses returns nil for a host that is neither this machine nor one of the services.
func localAddresses(host string, services map[string]string) []string {
	name := strings.ToLower(host)
	literal, _ := netip.ParseAddr(host)
	switch {
	case services[name] != "":
		return []string{services[name]}
	case name == "localhost" || strings.HasSuffix(name, ".localhost"):
		return []string{"127.0.0.1", "::1"}
	case literal.IsLoopback(), strings.HasPrefix(host, "/"):
		return []string{host}
	}
	return nil
}

func (p *postgres) String() string {
	return net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))) + "/" + p.config.Database
}

// connect replaces a connection that is gone, as one is when a context ends in the middle of a query.
func (p *postgres) connect(ctx context.Context) error {
	if p.conn != nil && !p.conn.IsClosed() {
		return nil
	}
	conn, err := pgconn.ConnectConfig(ctx, p.config)
	if err != nil {
		return connectionFailure(err)
	}
	if err = conn.Exec(ctx, sessionSettings).Close(); err == nil {
		_, err = conn.Prepare(ctx, "version", postgresVersion, nil)
	}
	if err != nil {
		_ = conn.Close(ctx)
		return err
	}
	p.conn, p.latest = conn, &snapshot{}
	p.opened++
	return nil
}

// connectionFailure picks from the driver's error, which has a line for each address, with and without TLS.
func connectionFailure(err error) error {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return answer
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure
	}
	return errors.New(strings.Join(strings.Fields(err.Error()), " "))
}

func (p *postgres) version(ctx context.Context) (string, error) {
	// That the server has ended the connection, as a reset command may make it, shows only on its next use.
	for retried := false; ; retried = true {
		if err := p.connect(ctx); err != nil {
			return "", err
		}
		result := p.conn.ExecPrepared(ctx, "version", nil, nil, nil).Read()
		if result.Err == nil {
			return fmt.Sprint(p.opened, " ", string(result.Rows[0][0])), nil
		}
		if retried || !p.conn.IsClosed() {
			return "", result.Err
		}
	}
}

// transact runs work between begin and end, and rolls back if it fails.
func (p *postgres) transact(ctx context.Context, begin, end string, work func() error) error {
	if err := p.connect(ctx); err != nil {
		return err
	}
	err := p.exec(ctx, begin)
	if err == nil {
		err = work()
	}
	if err == nil {
		err = p.exec(ctx, end)
	}
	if err != nil && p.exec(ctx, "rollback") != nil {
		p.close()
	}
	return err
}

func (p *postgres) exec(ctx context.Context, statements ...string) error {
	return p.conn.Exec(ctx, strings.Join(statements, ";\n")).Close()
}

// query sends the statements at once, and calls visit with each row and the index of its statement.
func (p *postgres) query(ctx context.Context, statements []string, visit func(int, row) error) error {
	results := p.conn.Exec(ctx, strings.Join(statements, ";\n"))
	for i := 0; results.NextResult(); i++ {
		result := results.ResultReader()
		for result.NextRow() {
			if err := visit(i, postgresRow(result)); err != nil {
				// The rest may be of any size, so it is not read.
				_ = p.conn.Conn().Close()
				_ = results.Close()
				return err
			}
		}
		_, _ = result.Close() // Its error is also that of results.
	}
	return results.Close()
}

func (p *postgres) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = p.conn.Close(ctx)
}
