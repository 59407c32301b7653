//! What the teacher must know about some students after an export.

/// In the order in which they are told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Remark {
    #[error("Left as they were, since something is undecided (guess mark shows what)")]
    Undecided,
    #[error(
        "Left as they were, since their work has changed after you decided (look again in guess mark)"
    )]
    Changed,
    #[error("Left as they were, since it is unclear which submission is theirs")]
    Unclear,
    #[error("Left as they were, since they have no submission in the results")]
    NoSubmission,
    #[error("Left as they were, since guess did not give their grade (--replace NAME replaces it)")]
    Foreign,
    #[error("Left as they were, since the sheet has their mark already")]
    Unchanged,
    #[error("Not exported, since they are not in the sheet, or not clearly")]
    NotInTheSheet,
    #[error("Filled in, with a note that you have not looked at")]
    Noted,
    #[error("Filled in, in place of a grade that guess did not give")]
    Replaced,
    #[error("Filled in without your comment, since they have another; yours is in their feedback")]
    OtherComment,
    #[error("Filled in for a group, all of whose members Canvas then gives it")]
    Group,
    #[error("Filled in with the maximum, since the platform takes no more")]
    Capped,
    #[error("Filled in without your comment, which has no column; it is in their feedback")]
    NoColumn,
    #[error(
        "Filled in, but the platform takes no feedback file for them; hand back their page yourself"
    )]
    NoFeedback,
    #[error("Filled in, with {0}")]
    Status(String),
}
