package css

// Limits that no real style sheet comes near. Parsing ends where one is passed.
const (
	// MaxDepth bounds the nesting of rules, and that of brackets in one rule or declaration.
	MaxDepth = 256
	// MaxTokens bounds the tokens of one declaration or of one rule's prelude.
	MaxTokens = 1 << 18
)

// Code names a fault of syntax.
type Code uint8

// The faults of syntax. The zero Code is none.
const (
	UnclosedString Code = iota + 1
	UnclosedComment
	// UnclosedBracket is a bracket or function that is open at the end of the input.
	UnclosedBracket
	// UnclosedBlock is a rule's block that is open at the end of the input.
	UnclosedBlock
	// UnmatchedCloser is a closing bracket that closes nothing.
	UnmatchedCloser
	MalformedURL
	TooDeep
	TooLong
)

var faultMessages = [...]string{
	UnclosedString:  "a string has no closing quote on its line",
	UnclosedComment: `a comment has no closing "*/"`,
	UnclosedBracket: "a bracket is never closed",
	UnclosedBlock:   `a block has no closing "}"`,
	UnmatchedCloser: "a closing bracket has no opening one",
	MalformedURL:    "an unquoted url() holds a space, quote or parenthesis",
	TooDeep:         "CSS is nested deeper than the limit of 256 levels",
	TooLong:         "a declaration or selector is longer than the limit of 262,144 tokens",
}

// Fault is a parse error. The zero Fault is none.
type Fault struct {
	Code       Code
	Start, End int32
}

func (f Fault) Error() string { return faultMessages[f.Code] }
