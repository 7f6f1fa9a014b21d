package a11y

// The rules of html/ that report, in the served bytes, faults that this family finds too.
const (
	twinImageAlt          = "html/missing-alt"
	twinRequiredAttribute = "html/missing-attribute"
	twinAttributeValue    = "html/invalid-value"
	twinContentModel      = "html/misplaced-element"
	twinInteractive       = "html/forbidden-descendant"
	twinTitle             = "html/missing-child"
	twinEmptyTitle        = "html/empty-element"
	twinHeaders           = "html/broken-reference"
	twinObsolete          = "html/obsolete-element"
	twinUnknownARIA       = "html/aria-unknown-attribute"
	twinARIAValue         = "html/aria-attribute-value"
	twinARIAAllowed       = "html/aria-attribute-not-allowed"
	twinARIAWithdrawn     = "html/aria-deprecated"
	twinARIAName          = "html/aria-prohibited-name"
	twinARIARequired      = "html/aria-missing-attribute"
	twinARIAReference     = "html/aria-reference"
	twinRoleValue         = "html/aria-role"
	twinRoleContext       = "html/aria-missing-parent"
)
