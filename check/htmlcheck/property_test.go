package htmlcheck

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page"
	"webvet/page/tag"
)

// TestGridAgreesWithSlots compares the ranges of grid with the standard's own picture of a table, a matrix of slots.
func TestGridAgreesWithSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	span := func() int { return 1 + random.IntN(6)/5*(1+random.IntN(2)) }
	valid := 0
	for range 3000 {
		markup, faulty := "<table>", false
		taken, begins := map[[2]int]bool{}, map[int]bool{}
		rows, width := 1+random.IntN(4), 0
		for y := range rows {
			markup += "<tr>"
			x, cells := 0, random.IntN(12)%4+random.IntN(2)
			faulty = faulty || cells == 0
			for range cells {
				for taken[[2]int{x, y}] {
					x++
				}
				across, down := span(), span()
				markup += fmt.Sprintf("<td colspan=%d rowspan=%d>", across, down)
				for slot := range across * down {
					at := [2]int{x + slot%across, y + slot/across}
					faulty = faulty || taken[at] || at[1] >= rows
					taken[at] = true
				}
				begins[x] = true
				x += across
				width = max(width, x)
			}
		}
		if faulty = faulty || len(begins) < width; !faulty {
			valid++
		}
		findings, _ := checktest.Findings(t, Checkers, check.Options{Only: []string{tableModel.ID}}, inBody(markup+"</table>"))
		if len(findings) > 0 != faulty {
			t.Fatalf("%s: faulty is %v, but got %+v", markup, faulty, findings)
		}
	}
	if valid < 100 {
		t.Errorf("only %d tables were valid", valid)
	}
}

func TestHugeGridSaysThatItWasNotChecked(t *testing.T) {
	markup := "<table><tr>" + strings.Repeat("<td rowspan=0>", 3000) + strings.Repeat("<tr><td>", 3000) + "</table>"
	findings, _ := checktest.Findings(t, Checkers, check.Options{Only: []string{tableModel.ID}}, inBody(markup))
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "not checked") {
		t.Errorf("got %+v", findings)
	}
}

// checkSoundness requires, of any input, that no check panics and that each finding is complete and points into the source.
func checkSoundness(t *testing.T, source string) {
	for _, input := range []page.Input{{Kind: page.HTML}, {Kind: page.HTML, Partial: true}, {Kind: page.XHTML}} {
		input.Body = []byte(source)
		doc, err := page.Parse(input)
		if err != nil {
			continue
		}
		for _, finding := range run(t, check.Options{}, doc, check.ExampleSite) {
			for _, place := range append(finding.Related, check.Note{Span: finding.Span, Message: finding.Message}) {
				if place.Message == "" || place.Span.Start < 0 || place.Span.Start > place.Span.End || int(place.Span.End) > len(doc.Source) {
					t.Fatalf("%q: %+v", source, finding)
				}
			}
		}
	}
}

func TestTagSoup(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	attributes := strings.Fields(`id=a id=b name=a for=a itemscope itemprop=a itemref=a itemref=b rowspan=2 colspan=0 span=2 type=image
		required selected usemap=#a srcset=a sizes=auto charset=a http-equiv=content-type rel=preload headers=a value=2 default " = /`)
	scraps := []string{"text", " ", "<!-- -->", "&#1", "<", "\xff", "\x00", "<!DOCTYPE>", "</head>"}
	for range 2000 {
		var source strings.Builder
		for range random.IntN(25) {
			switch name := tag.ID(1 + random.IntN(int(tag.Count)-1)).String(); random.IntN(6) {
			case 0:
				source.WriteString(scraps[random.IntN(len(scraps))])
			case 1:
				source.WriteString("</" + name + ">")
			default:
				source.WriteString("<" + name)
				for range random.IntN(4) {
					source.WriteString(" " + attributes[random.IntN(len(attributes))])
				}
				source.WriteString(">")
			}
		}
		checkSoundness(t, source.String())
	}
}

func FuzzCheck(f *testing.F) {
	for _, rule := range check.RulesOf(Checkers) {
		f.Add(rule.Bad.Source())
	}
	f.Fuzz(checkSoundness)
}
