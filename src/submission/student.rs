//! Whose work it is.

use crate::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    pub name: String,
    /// What a report is headed with: the name, or the file or command as it was typed.
    pub program: String,
    pub id: String,
    /// `None` where the download does not say.
    pub late: Option<bool>,
    pub platform: Option<String>,
    /// The id of one of their files, under which a platform may take feedback back.
    pub attachment: Option<String>,
    /// That file's extension.
    pub attachment_kind: Option<String>,
    /// Whether the id is known to be a group's. Often only the platform's own sheet can tell.
    pub is_group: bool,
    /// The name with the assignment's title in front, if the platform gives it so.
    pub titled: Option<String>,
    /// The folder that sets them apart from others of their name, where no platform gives an id.
    pub section: Option<String>,
    /// The whole path of the folder in which their work lay, where no platform gives an id.
    pub origin: Option<String>,
    /// A number that is larger for a later attempt, if the platform gives one.
    pub attempt: Option<i64>,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self::default().renamed(name)
    }

    pub fn renamed(self, name: &str) -> Self {
        Self { name: printable(name), program: printable(name), ..self }
    }

    /// Without the folders that may stand in front of it.
    pub fn own_name(&self) -> &str {
        let after_the_folders = self.name.rsplit('/').next().filter(|_| self.section.is_some());
        after_the_folders.unwrap_or(&self.name)
    }

    /// Whether nothing shows them to be two students. A platform's id outweighs a name, which can
    /// change.
    pub fn may_be(&self, other: &Self) -> bool {
        if self.titled.is_some() || other.titled.is_some() {
            return self.titled == other.titled;
        }
        let has_the_id = (&self.platform, &self.id) == (&other.platform, &other.id);
        let sections = self.section.as_ref().zip(other.section.as_ref());
        let has_the_name =
            self.own_name() == other.own_name() && sections.is_none_or(|(a, b)| a == b);
        has_the_id && (!self.id.is_empty() || has_the_name)
    }
}
