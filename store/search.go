package store

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"webvet/audit/result"
)

// The search index holds the words of the sources, in the order of their row IDs, and no copy of the text.
// Recording never touches it: it exists only once IndexMore has been called.
const (
	createTexts = `CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts4(content="", words, tokenize=unicode61)`
	lastIndexed = "SELECT coalesce(max(docid), 0) FROM texts_docsize"
	// One transaction takes at most this much, so that a crawl never waits long for it.
	indexSources, indexBytes = 256, 1 << 20
)

var errIndexMoved = errors.New("the search index changed meanwhile")

// indexedUpTo returns the number of the last source in the index, or zero.
func (s *Store) indexedUpTo() (int64, error) {
	exists, err := one(s, "the schema", scanValue[bool], "SELECT count(*) FROM sqlite_schema WHERE name = 'texts'")
	if err != nil || !exists {
		return 0, err
	}
	return one(s, "the search index", scanValue[int64], lastIndexed)
}

type sourceText struct {
	number int64
	id     result.BodyID
	text   string
}

func scanSourceText(row scanner) (source sourceText, err error) {
	var hash []byte
	err = row.Scan(&source.number, &hash)
	copy(source.id[:], hash)
	return source, err
}

// IndexMore adds the text of some more sources to the search index. It reports whether there were any.
func (s *Store) IndexMore(textOf func(source string) string) (more bool, err error) {
	last, err := s.indexedUpTo()
	if err != nil {
		return false, err
	}
	batch, err := collect(s, scanSourceText, "SELECT rowid, hash FROM bodies WHERE rowid > ? ORDER BY rowid LIMIT ?", last, indexSources)
	if err != nil || len(batch) == 0 {
		return false, err
	}
	for i, size := 0, 0; i < len(batch); i++ {
		source, err := s.Source(batch[i].id)
		if err != nil {
			return errors.Is(err, ErrNotFound), ignoring(ErrNotFound, err)
		}
		batch[i].text = spaced(textOf(source))
		if size += len(batch[i].text); size >= indexBytes {
			batch = batch[:i+1]
		}
	}
	err = s.transact(func(tx *sql.Tx) error { return addTexts(tx, last, batch) })
	return true, s.explain(ignoring(errIndexMoved, err))
}

func ignoring(expected, err error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}

// addTexts gives up if another process has indexed or deleted sources since they were read.
func addTexts(tx *sql.Tx, after int64, batch []sourceText) error {
	if _, err := tx.Exec(createTexts); err != nil {
		return err
	}
	last, err := scanValue[int64](tx.QueryRow(lastIndexed))
	if err != nil {
		return err
	} else if last != after {
		return errIndexMoved
	}
	for _, source := range batch {
		stored, err := scanValue[bool](tx.QueryRow("SELECT count(*) FROM bodies WHERE rowid = ? AND hash = ?", source.number, source.id[:]))
		if err != nil {
			return err
		} else if !stored {
			return errIndexMoved
		}
		if _, err := tx.Exec("INSERT INTO texts (docid, words) VALUES (?, ?)", source.number, source.text); err != nil {
			return err
		}
	}
	return nil
}

// spaced makes a word of each character of the scripts that are written without spaces.
func spaced(text string) string {
	unspaced := func(r rune) bool {
		return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	if !strings.ContainsFunc(text, unspaced) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unspaced(r) {
			out.WriteString(" " + string(r) + " ")
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Matches is the answer to a search.
type Matches struct {
	// IndexedUpTo is the last source that was searched.
	IndexedUpTo int64
	matched     []bool
}

// Has reports whether a source, by its number, is among the matches.
func (m Matches) Has(source int64) bool { return source < int64(len(m.matched)) && m.matched[source] }

// Search finds the sources whose text has every one of the phrases, whatever its case, accents and punctuation.
func (s *Store) Search(phrases []string) (matches Matches, err error) {
	var query strings.Builder
	for _, phrase := range phrases {
		// What is left cannot be read as an operator.
		words := strings.FieldsFunc(spaced(phrase), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
		if len(words) > 0 {
			query.WriteString(`"` + strings.Join(words, " ") + `" `)
		}
	}
	if matches.IndexedUpTo, err = s.indexedUpTo(); err != nil || matches.IndexedUpTo == 0 || query.Len() == 0 {
		return matches, err
	}
	// One row is many times quicker to read than one for each match.
	list, err := one(s, "the matches", scanValue[string], "SELECT coalesce(group_concat(docid), '') FROM texts WHERE texts MATCH ?", query.String())
	matches.matched = make([]bool, matches.IndexedUpTo+1)
	for number := range strings.SplitSeq(list, ",") {
		if source, err := strconv.Atoi(number); err == nil && source < len(matches.matched) {
			matches.matched[source] = true
		}
	}
	return matches, err
}
