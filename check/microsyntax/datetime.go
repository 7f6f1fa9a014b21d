package microsyntax

import (
	"strings"
	"time"
)

// moment reads the parts of dates and times. Once the text departs from the form that is
// being read, malformed is set; a part that is in form but out of range sets fault.
type moment struct {
	rest      string
	malformed bool
	fault     *Fault
}

func (m *moment) skip(c byte) bool {
	if m.rest == "" || m.rest[0] != c {
		return false
	}
	m.rest = m.rest[1:]
	return true
}

func (m *moment) expect(c byte) { m.malformed = !m.skip(c) || m.malformed }

func (m *moment) twoDigits(part string, least, most int) int {
	if len(m.rest) < 2 || !all(m.rest[:2], isDigit) {
		m.malformed = true
		return least
	}
	n := int(m.rest[0]-'0')*10 + int(m.rest[1]-'0')
	m.rest = m.rest[2:]
	if m.fault == nil && (n < least || n > most) {
		m.fault = faultf("The %s must be from %02d to %02d.", part, least, most)
	}
	return n
}

// year returns a year with the same calendar, since years may have any number of digits.
func (m *moment) year() int {
	var digits string
	digits, m.rest = run(m.rest, isDigit)
	if len(digits) < 4 {
		m.malformed = true
	} else if strings.Trim(digits, "0") == "" {
		m.fault = faultf("There is no year 0: the first is 0001.")
	}
	inCycle := 0
	for _, digit := range digits {
		inCycle = (inCycle*10 + int(digit-'0')) % 400
	}
	return 2000 + inCycle
}

func (m *moment) month() {
	m.year()
	m.expect('-')
	m.twoDigits("month", 1, 12)
}

func (m *moment) monthAndDay(year int) {
	month := m.twoDigits("month", 1, 12)
	m.expect('-')
	m.twoDigits("day of that month", 1, time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day())
}

func (m *moment) date() {
	year := m.year()
	m.expect('-')
	m.monthAndDay(year)
}

func (m *moment) yearlessDate() {
	m.rest = strings.TrimPrefix(m.rest, "--")
	m.monthAndDay(2000)
}

func (m *moment) week() {
	_, weeks := time.Date(m.year(), time.December, 28, 0, 0, 0, 0, time.UTC).ISOWeek()
	m.expect('-')
	m.expect('W')
	m.twoDigits("week of that year", 1, weeks)
}

func (m *moment) time() {
	m.twoDigits("hour", 0, 23)
	m.expect(':')
	m.twoDigits("minute", 0, 59)
	if m.skip(':') {
		m.twoDigits("second", 0, 59)
		m.fraction()
	}
}

func (m *moment) fraction() bool {
	if !m.skip('.') {
		return false
	}
	var digits string
	if digits, m.rest = run(m.rest, isDigit); m.fault == nil && (digits == "" || len(digits) > 3) {
		m.fault = faultf("Give one to three digits after the decimal point of the seconds.")
	}
	return true
}

func (m *moment) local() {
	m.date()
	if !m.skip(' ') {
		m.expect('T')
	}
	m.time()
}

func (m *moment) zone() {
	if m.skip('Z') {
		return
	}
	west := m.skip('-')
	if !west {
		m.expect('+')
	}
	hours := m.twoDigits("hours of the time zone", 0, 23)
	m.skip(':')
	if minutes := m.twoDigits("minutes of the time zone", 0, 59); west && hours+minutes == 0 && m.fault == nil {
		m.fault = faultf(`Write an offset of zero as "Z" or "+00:00", without a minus sign.`)
	}
}

func (m *moment) global() {
	m.local()
	m.zone()
}

// component reads a number and its unit, if the unit is one of units. Only seconds take a fraction.
func (m *moment) component(units string, spaced bool) (unit byte) {
	before := *m
	digits, rest := run(m.rest, isDigit)
	m.rest = rest
	fractional := m.fraction()
	if spaced {
		_, m.rest = run(m.rest, isSpace)
	}
	if digits == "" || m.rest == "" || strings.IndexByte(units, m.rest[0]) < 0 || fractional && m.rest[0]|0x20 != 's' {
		*m = before
		return 0
	}
	unit, m.rest = m.rest[0]|0x20, m.rest[1:]
	return unit
}

func (m *moment) isoDuration() {
	m.expect('P')
	found := m.component("D", false)
	if m.skip('T') {
		found = m.component("H", false) | m.component("M", false) | m.component("S", false)
	}
	m.malformed = m.malformed || found == 0
}

func (m *moment) spacedDuration() {
	var seen []byte
	for m.rest != "" || seen == nil {
		unit := m.component("wdhmsWDHMS", true)
		if unit == 0 || strings.IndexByte(string(seen), unit) >= 0 {
			m.malformed = true
			return
		}
		seen = append(seen, unit)
		_, m.rest = run(m.rest, isSpace)
	}
}

// inForm judges a value by the first of forms that it has.
func inForm(value, wanted string, forms ...func(*moment)) *Fault {
	m := new(moment)
	for _, read := range forms {
		*m = moment{rest: value}
		if read(m); !m.malformed && m.rest == "" {
			return m.fault
		}
	}
	return faultf("Write %s.", wanted)
}

// Date accepts a date.
func Date(value string) *Fault { return inForm(value, "a date such as 2025-01-31", (*moment).date) }

// Month accepts a year and month.
func Month(value string) *Fault { return inForm(value, "a month such as 2025-01", (*moment).month) }

// Week accepts a year and week.
func Week(value string) *Fault { return inForm(value, "a week such as 2025-W05", (*moment).week) }

// Time accepts a time of day.
func Time(value string) *Fault {
	return inForm(value, "a time such as 09:30 or 09:30:15", (*moment).time)
}

// LocalDateTime accepts a date and time without a time zone.
func LocalDateTime(value string) *Fault {
	return inForm(value, "a date and time without a time zone, such as 2025-01-31T09:30", (*moment).local)
}

// DateWithOptionalTime accepts the datetime of ins and del: a date, or a date and time with a time zone.
func DateWithOptionalTime(value string) *Fault {
	return inForm(value, "a date such as 2025-01-31, or a date and time with a time zone, such as 2025-01-31T09:30Z",
		(*moment).date, (*moment).global)
}

// TimeElementValue accepts the datetime of a time element, or its text.
func TimeElementValue(value string) *Fault {
	return inForm(Trim(value), "a date, time or duration such as 2025-01-31, 09:30, 2025-01-31T09:30+01:00 or PT1H30M",
		(*moment).date, (*moment).global, (*moment).local, (*moment).time, (*moment).month, (*moment).week,
		func(m *moment) { m.year() }, (*moment).yearlessDate, (*moment).zone, (*moment).isoDuration, (*moment).spacedDuration)
}
