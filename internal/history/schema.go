package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// latestVersion is the schema's version, which is kept in SQLite's user_version. Each release must read and migrate
// every earlier version.
const latestVersion = 2

const schema = `
CREATE TABLE sittings (
	revision  INTEGER PRIMARY KEY AUTOINCREMENT, -- grows with every save, so that readers can catch up
	id        TEXT NOT NULL UNIQUE,
	changed   INTEGER NOT NULL,                  -- Unix milliseconds
	sitting   TEXT NOT NULL,                     -- a practice.Exercise, as JSON
	questions TEXT NOT NULL                      -- a JSON list of records, as in a bank
);
PRAGMA user_version = 2;`

// snapshotQueries select the snapshots from a file of each version. Version 1 had a row for each answer.
var snapshotQueries = [latestVersion + 1]string{
	1: `SELECT id AS revision, format('%06d-%d', id, at) AS id, at AS changed, json_object(
			'started', at - took, 'ended', at, 'questions', 1,
			'parts', json_array(json_object(
				'typed', typed, 'took', took, 'helped', json(iif(hinted, 'true', 'false')),
				'verdict', json_object('kind', kind, 'difficulty', difficulty, 'status', status,
					'mistakes', json(iif(mistakes = '', '[]', '[' || replace(json_quote(mistakes), ' ', '","') || ']')))))
		) AS sitting, '[' || question || ']' AS questions FROM answers`,
	2: `SELECT * FROM sittings`,
}

// migrations bring a file of each version up to the latest.
var migrations = [latestVersion + 1]string{
	0: schema,
	1: schema + `INSERT INTO sittings ` + snapshotQueries[1] + `; DROP TABLE answers;`,
}

// damaged wraps a database error in words for the user. It returns nil if err is nil.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is damaged or cannot be read (%w)", err)
}

// versionOf returns the version of a history's schema, or 0 for an empty file. A newer or foreign file is an error.
func versionOf(tx *sql.Tx) (int, error) {
	const query = `SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`
	var version, objects int
	err := tx.QueryRowContext(context.Background(), query).Scan(&version, &objects)
	switch {
	case err != nil:
		return 0, damaged(err)
	case version > latestVersion:
		return 0, fmt.Errorf("it is of version %d, from a newer gametree", version)
	case version < 0, version == 0 && objects > 0:
		return 0, errors.New("it is some other program's database")
	}
	return version, nil
}

// checkIntegrity checks that a whole file is undamaged.
func checkIntegrity(tx *sql.Tx, _ int) error {
	var verdict string
	err := tx.QueryRowContext(context.Background(), `SELECT quick_check FROM pragma_quick_check`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return errors.New("it is damaged")
	}
	return damaged(err)
}
