package page

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"webvet/page/tag"
)

type tokenizerCase struct {
	Input, LastStartTag string
	InitialStates       []string
	DoubleEscaped       bool
	Output              [][]any
	Errors              []struct{ Code ErrorCode }
}

// scanAll returns the tokens in html5lib's form, and the sorted error codes.
func scanAll(source string, rawText tag.ID) (tokens [][]any, codes []ErrorCode) {
	doc := &Document{Source: source}
	doc.checkInputStream()
	s := newScanner(builder{doc: doc, src: source})
	s.rawText = rawText
	for s.next(); s.kind != eofToken; s.next() {
		attrs := map[string]any{}
		for _, attr := range s.attrs {
			attrs[attr.Name] = attr.Value
		}
		switch last := len(tokens) - 1; {
		case s.kind == textToken && last >= 0 && tokens[last][0] == "Character":
			tokens[last][1] = tokens[last][1].(string) + s.data
		case s.kind == startToken && s.selfClosing:
			tokens = append(tokens, []any{"StartTag", s.data, attrs, true})
		case s.kind == startToken:
			tokens = append(tokens, []any{"StartTag", s.data, attrs})
		case s.kind == doctypeToken:
			var name any
			if s.data != "" {
				name = s.data
			}
			tokens = append(tokens, []any{"DOCTYPE", name, attrs["public"], attrs["system"], !s.forceQuirks})
		default:
			tokens = append(tokens, []any{map[tokenKind]string{textToken: "Character", endToken: "EndTag", commentToken: "Comment"}[s.kind], s.data})
		}
	}
	for _, e := range doc.Errors {
		codes = append(codes, e.Code)
	}
	slices.Sort(codes)
	return tokens, codes
}

func TestHTML5LibTokens(t *testing.T) {
	escape := regexp.MustCompile(`\\u[0-9A-Fa-f]{4}`)
	unescape := func(s string) string {
		return escape.ReplaceAllStringFunc(s, func(code string) string {
			r, _ := strconv.ParseInt(code[2:], 16, 32)
			return string(rune(r))
		})
	}
	elements := map[string]tag.ID{"PLAINTEXT state": tag.Plaintext, "RCDATA state": tag.Title, "RAWTEXT state": tag.Xmp, "Script data state": tag.Script}
	ran := 0
	for name, file := range html5libFiles(t, "tokenizer/*.test") {
		var cases struct{ Tests []tokenizerCase }
		if err := json.Unmarshal([]byte(file), &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases.Tests {
			var want []ErrorCode
			for _, e := range c.Errors {
				want = append(want, e.Code)
			}
			// Only scripts can put a surrogate in the stream: decoders never do.
			if slices.Sort(want); slices.Contains(want, "surrogate-in-input-stream") {
				continue
			}
			if c.DoubleEscaped {
				c.Input = unescape(c.Input)
				for _, token := range c.Output {
					token[1] = unescape(token[1].(string))
				}
			}
			if c.InitialStates == nil {
				c.InitialStates = []string{"Data state"}
			}
			for _, state := range c.InitialStates {
				// The scanner's state is its element, so it has none for a made-up pair. The trees cover CDATA.
				element := elements[state]
				if state == "CDATA section state" || c.LastStartTag != "" && c.LastStartTag != element.String() {
					continue
				}
				ran++
				tokens, codes := scanAll(c.Input, element)
				if diff := cmp.Diff(c.Output, tokens, cmpopts.EquateEmpty()); diff != "" || !slices.Equal(codes, want) {
					t.Errorf("%s: %q in %s: errors %v, want %v\n%s", name, c.Input, state, codes, want, diff)
				}
			}
		}
	}
	t.Logf("%d cases", ran)
}

func TestLongTextWithManyReferences(t *testing.T) {
	doc := mustParse(t, Input{Kind: HTML, Body: []byte(strings.Repeat("<p title='&nGt;'>a\r\n&nGt;", 1000))})
	for _, p := range doc.ByTag(tag.P) {
		if p.Text() != "a\n≫⃒" || p.Value("title") != "≫⃒" {
			t.Fatalf("text %q, title %q", p.Text(), p.Value("title"))
		}
	}
}
