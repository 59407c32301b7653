//! What the teacher must know about some students after an export.

/// In the order in which they are told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub enum Remark {
    #[display("Left as they were, since something is undecided (guess mark shows what)")]
    Undecided,
    #[display(
        "Left as they were, since their work or the assignment has changed (look again in guess mark)"
    )]
    Changed,
    #[display("Left as they were, since it is unclear which submission is theirs")]
    Unclear,
    #[display("Left as they were, since they have no submission in the results")]
    NoSubmission,
    #[display(
        "Left as they were, since guess did not give their grade (--replace NAME replaces it)"
    )]
    Foreign,
    #[display("Left as they were, since the sheet has their mark already")]
    Unchanged,
    #[display("Given new feedback alone, since the sheet has their mark already")]
    PageOnly,
    #[display("Not exported, since they are not in the sheet, or not clearly")]
    NotInTheSheet,
    #[display("Filled in, with a note that you have not looked at")]
    Noted,
    #[display("Filled in, in place of a grade that guess did not give")]
    Replaced,
    #[display(
        "Filled in without your comment, since they have another; yours is in their feedback"
    )]
    OtherComment,
    #[display("Filled in for a group, all of whose members Canvas then gives it")]
    Group,
    #[display("Filled in with the maximum, since the platform takes no more")]
    Capped,
    #[display("Filled in without your comment, which has no column; it is in their feedback")]
    NoColumn,
    #[display(
        "Filled in, but the platform takes no feedback file for them; hand back their page yourself"
    )]
    NoFeedback,
    #[display("Filled in, with {_0}")]
    Status(String),
}
