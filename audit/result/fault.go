package result

import (
	"fmt"
	"strconv"
	"sync"

	"webvet/check"
)

// Fault is the occurrences on one page that share a cause and a message.
type Fault struct {
	Rule, Message string
	// Subject is what the fault is about, and Context its surroundings, like a selector: "div.footer td".
	Subject, Context string
	// Target is the absolute URL of the link at fault, if it is about one.
	Target   string
	Cause    CauseID
	Severity check.Severity
	// Scripted marks a fault that appears only after scripts ran.
	Scripted    bool
	Occurrences []Occurrence
}

// Occurrence is one place of a fault. Line is zero if the fault is about the whole page.
type Occurrence struct {
	check.Place
	Related []Related
}

// Related is a second place that explains an occurrence.
type Related struct {
	check.Place
	Message string
}

var countingRoom = sync.Pool{New: func() any { return new([]Fault) }}

// CountsOf counts the occurrences of packed faults.
func CountsOf(packed Packed[[]Fault]) (counts Counts) {
	faults := countingRoom.Get().(*[]Fault)
	defer countingRoom.Put(faults)
	packed.UnpackInto(faults)
	counts.AddFaults(*faults)
	return counts
}

// CauseID names a cause. It is the same from run to run, and on any host or port.
type CauseID uint64

// CauseOf makes the ID of a cause.
func CauseOf(rule, subject, context string) CauseID {
	return CauseID(check.Hash(rule + "\x00" + subject + "\x00" + context))
}

func (id CauseID) String() string { return fmt.Sprintf("%016x", uint64(id)) }

// MarshalText gives the ID as 16 hexadecimal digits.
func (id CauseID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (id *CauseID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("%q is not the ID of a cause, which has 16 hexadecimal digits", text)
	}
	*id = CauseID(n)
	return nil
}

// Cause is the issues of a run that one fix is likely to remove.
type Cause struct {
	// Fault is the example: the first fault on page Example, with its first occurrence only.
	// Its Severity is the highest of the cause.
	Fault
	Example int32
	// Pages and Issues count the affected pages and all occurrences.
	Pages, Issues int
	// PageIDs are the affected pages, ascending.
	PageIDs Packed[[]int32]
}
