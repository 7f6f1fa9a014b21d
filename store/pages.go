package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/s2"

	"webvet/audit/result"
	"webvet/check"
)

const pageColumns = `id, url, outcome, status, verdict, traits, errors, warnings, infos, size, duration, seen, hops,
	media_type, title, method, reason, left_out, location, asked_by`

// pageValues gives pageColumns, and then the body and the site faults.
func pageValues(run int64, p *result.Page, body, site []byte) []any {
	return []any{
		key(run, p.ID), p.URL, string(p.Outcome), int64(p.Status), int64(p.Verdict), int64(p.Traits),
		int64(p.Counts.Errors), int64(p.Counts.Warnings), int64(p.Counts.Infos), p.Size, int64(p.Duration), p.Seen.UnixMilli(), int64(p.Hops),
		p.MediaType, p.Title, p.Method, p.Reason, p.LeftOut, p.Location, p.AskedBy, body, site,
	}
}

// scanPageAnd reads pageColumns, and the columns after them into more.
func scanPageAnd(row scanner, more ...any) (p result.Page, err error) {
	// database/sql fills any other integer type by way of a string.
	var id, status, verdict, traits, errs, warnings, infos, duration, seen, hops int64
	var outcome string
	// The last three are room for more.
	columns := [...]any{
		&id, &p.URL, &outcome, &status, &verdict, &traits, &errs, &warnings, &infos, &p.Size, &duration, &seen, &hops,
		&p.MediaType, &p.Title, &p.Method, &p.Reason, &p.LeftOut, &p.Location, &p.AskedBy, nil, nil, nil,
	}
	err = row.Scan(append(columns[:len(columns)-3], more...)...)
	p.ID, p.Outcome, p.Status, p.Hops = int32(id), result.Outcome(outcome), int(status), int(hops)
	p.Verdict, p.Traits = check.Verdict(verdict), result.Traits(traits)
	p.Counts = result.Counts{Errors: int(errs), Warnings: int(warnings), Infos: int(infos)}
	p.Duration, p.Seen = time.Duration(duration), time.UnixMilli(seen)
	return p, err
}

func scanPage(row scanner) (result.Page, error) { return scanPageAnd(row) }

const selectRecord = "SELECT " + pageColumns + ", body, site, data FROM pages LEFT JOIN details USING (id) "

func scanRecord(row scanner) (*result.Record, error) {
	record := &result.Record{}
	var body []byte
	page, err := scanPageAnd(row, &body, (*[]byte)(&record.Site), detailsOf{record})
	if err != nil && page.URL != "" {
		return nil, fmt.Errorf("the record of %s is damaged: %w", page.URL, err)
	} else if err != nil {
		return nil, err
	}
	record.Page = page
	copy(record.Body[:], body)
	return record, nil
}

// detailsOf unpacks a column into a record, without the copy that scanning it as bytes would make.
type detailsOf struct{ record *result.Record }

func (d detailsOf) Scan(column any) error {
	compressed, _ := column.([]byte)
	return unpackDetails(d.record, compressed)
}

func detailParts(r *result.Record) []*[]byte {
	return []*[]byte{(*[]byte)(&r.Header), (*[]byte)(&r.Wire), (*[]byte)(&r.Own), (*[]byte)(&r.Summary), (*[]byte)(&r.Links)}
}

// packDetails returns a pooled buffer, which is empty for a record that has none.
func packDetails(record *result.Record) *[]byte {
	parts, size := detailParts(record), 0
	for _, part := range parts {
		size += len(*part)
	}
	if size == 0 {
		return compress(nil)
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	joined := (*buffer)[:0]
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(*part))), *part...)
	}
	*buffer = joined
	return compress(joined)
}

func unpackDetails(record *result.Record, compressed []byte) error {
	if compressed == nil {
		return nil
	}
	joined, err := s2.Decode(nil, compressed)
	if err != nil {
		return err
	}
	for _, part := range detailParts(record) {
		size, n := binary.Uvarint(joined)
		if n <= 0 || size > uint64(len(joined)-n) {
			return errors.New("a part is cut short")
		}
		*part, joined = joined[n:n+int(size)], joined[n+int(size):]
	}
	return nil
}

// Page returns one page's row.
func (s *Store) Page(run int64, id int32) (result.Page, error) {
	return one(s, fmt.Sprint("page ", id), scanPage, "SELECT "+pageColumns+" FROM pages WHERE id = ?", key(run, id))
}

// PagesInScope returns the first pages in scope that have one of these outcomes, by URL, and how many there are.
func (s *Store) PagesInScope(run int64, outcomes []result.Outcome, limit int) (pages []result.Page, total int, err error) {
	names, err := json.Marshal(outcomes)
	if err != nil {
		return nil, 0, err
	}
	pages, err = collect(s, func(row scanner) (result.Page, error) { return scanPageAnd(row, &total) },
		"SELECT "+pageColumns+", count(*) OVER () FROM pages WHERE "+ofRun+
			" AND traits & ?2 AND outcome IN (SELECT value FROM json_each(?3)) ORDER BY url LIMIT ?4", run, result.InScope, string(names), limit)
	return pages, total, err
}

// Record returns all that is stored of one page.
func (s *Store) Record(run int64, id int32) (*result.Record, error) {
	return one(s, fmt.Sprint("page ", id), scanRecord, selectRecord+"WHERE id = ?", key(run, id))
}

// recordsAtOnce bounds the memory of a walk over a run.
const recordsAtOnce = 128

// Records yields the records of a run in batches, by ascending ID.
func (s *Store) Records(run int64) iter.Seq2[[]*result.Record, error] {
	return func(yield func([]*result.Record, error) bool) {
		for after := int32(0); ; {
			batch, err := collect(s, scanRecord, selectRecord+"WHERE id > ? AND id < ? ORDER BY id LIMIT ?",
				key(run, after), key(run+1, 0), recordsAtOnce)
			if err == nil && len(batch) == 0 || !yield(batch, err) || err != nil {
				return
			}
			after = batch[len(batch)-1].ID
		}
	}
}

// RecordsByURL yields every record of a run, in an order that does not depend on the crawl's.
func (s *Store) RecordsByURL(run int64) iter.Seq2[*result.Record, error] {
	const order = " ORDER BY url, method, traits"
	return func(yield func(*result.Record, error) bool) {
		keys, err := collect(s, scanValue[int64], "SELECT id FROM pages WHERE "+ofRun+order, run)
		if err != nil {
			yield(nil, err)
			return
		}
		for chunk := range slices.Chunk(keys, recordsAtOnce) {
			batch, err := collect(s, scanRecord, selectRecord+"WHERE id IN (SELECT value FROM json_each(?))"+order, jsonList(chunk))
			if err != nil {
				yield(nil, err)
				return
			}
			for _, record := range batch {
				if !yield(record, nil) {
					return
				}
			}
		}
	}
}

// jsonList lets a list of any length be one parameter.
func jsonList(keys []int64) string {
	return strings.ReplaceAll(fmt.Sprint(keys), " ", ",")
}

// Referrers returns the pages that link to a page.
func (s *Store) Referrers(run int64, id int32) (result.Referrers, error) {
	blocks, err := collect(s, scanValue[[]byte], "SELECT data FROM referrers WHERE id = ?", key(run, id/referrersPerRow))
	for _, data := range blocks {
		if block := result.Packed[[]result.Referrers](data).Unpack(); int(id%referrersPerRow) < len(block) {
			return block[id%referrersPerRow], nil
		}
	}
	return result.Referrers{}, err
}
