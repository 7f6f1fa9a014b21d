package page

// Rendering is what a browser adds to a tree. The tree is the flat tree, with shadow
// content in place. Its Source and spans are those of the served document.
type Rendering struct {
	// Problems are the uncaught exceptions and console errors.
	Problems []ScriptProblem
	// Routes are the URLs that scripts navigated to, or put in the history.
	Routes []string
	// Failures are the requests of the page that failed.
	Failures []FailedRequest
}

// ScriptProblem is an uncaught exception or a console error.
type ScriptProblem struct {
	Uncaught     bool
	Message, URL string
	Line, Column int
}

// FailedRequest is a request that a page made and that failed.
type FailedRequest struct {
	URL, Method, Reason string
	Status              int
}
