//! A file that may be a program: its language, its text, and the files that it uses.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use super::pattern::pattern;
use super::platform::original;
use crate::check::run::Piece;
use crate::text::encoding::Encoding;

/// A notebook keeps its pictures among its code, so it can be this large.
const LARGEST_SOURCE: u64 = 8 << 20;
/// So much is read of a file whose name does not say that it is a program.
const UNNAMED_SOURCE: u64 = 64 << 10;

/// Python's own modules that games cannot do without. A file of such a name is nobody's helper.
const CORE_MODULES: &str = "random time math os sys string json csv re datetime secrets";
/// A file named like one of these may be a helper, unless it is a game.
const OTHER_MODULES: &str = "numbers statistics typing types enum pathlib platform pickle turtle \
                             code token copy select signal operator";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    Notebook,
    JavaScript,
    Shell,
    C,
    Cpp,
    Java,
    Rust,
    /// Machine code, or a script that names its own interpreter.
    Executable,
}

impl Language {
    fn of(extension: &str) -> Option<Self> {
        Some(match extension {
            "py" | "pyw" => Self::Python,
            "ipynb" => Self::Notebook,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "sh" | "bash" => Self::Shell,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// The pattern of a line that uses other files. A group holds their names.
    fn import(self) -> &'static str {
        match self {
            Self::Python | Self::Notebook => {
                r"(?m)^\s*(?:from +([\w.]+) +import|import +([\w., ]+))"
            }
            Self::JavaScript => r#"["']\./([^"'.]+)"#,
            Self::Shell | Self::Executable => r"(?m)^\s*(?:source|\.) .*?(\w+)\.\w+\W*$",
            Self::C | Self::Cpp => r#"#\s*include\s*"([^".]+)"#,
            Self::Java => r"(?:new +)?\b([A-Z]\w*) *[.(]",
            Self::Rust => r"\bmod +(\w+) *;",
        }
    }

    /// `text` without its comments, which may name any file and any classmate.
    fn code(self, text: &str) -> String {
        let comment = match self {
            Self::Python | Self::Notebook => r#"#.*|(?s:""".*?"""|'''.*?''')"#,
            Self::Shell | Self::Executable => r"(?:^|\s)#.*",
            _ => r"//.*|(?s:/\*.*?\*/)",
        };
        let string = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
        pattern(&format!("{comment}|({string})")).replace_all(text, "$1").into_owned()
    }

    /// The pattern of the function in which a program starts, if it needs one.
    fn main(self) -> Option<&'static str> {
        match self {
            Self::C | Self::Cpp | Self::Java | Self::Rust => Some(r"\bmain\s*\("),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub file: Piece,
    pub language: Language,
    /// With plain line ends; for a notebook, the code of its cells.
    pub text: String,
    /// The same without comments.
    pub code: String,
    /// Whether it can be run by itself.
    pub has_main: bool,
    imports: HashSet<String>,
}

impl Source {
    pub fn read(file: &Piece) -> Option<Self> {
        let extension = extension(file);
        let known = Language::of(&extension);
        if known.is_none() && !["", "out", "txt"].contains(&&*extension) || !file.from.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        let most = if known.is_some() { LARGEST_SOURCE } else { UNNAMED_SOURCE };
        File::open(&file.from).ok()?.take(most).read_to_end(&mut bytes).ok()?;
        let text = Encoding::detect(&bytes).decode_all(&bytes).ok()?.replace("\r\n", "\n");
        let starts: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
        let (language, text) = match known {
            Some(Language::Notebook) => (Language::Notebook, code_cells(&text)?),
            Some(language) => (language, text),
            None if starts.iter().any(|start| bytes.starts_with(start)) => {
                (Language::Executable, String::new())
            }
            None if pattern(r"(?m)^(import|from) random").is_match(&text) => {
                (Language::Python, text)
            }
            None => return None,
        };
        Some(Self::new(file, language, text))
    }

    pub fn new(file: &Piece, language: Language, text: String) -> Self {
        let (code, import) = (language.code(&text), pattern(language.import()));
        let lists =
            import.captures_iter(&code).filter_map(|parts| parts.iter().skip(1).flatten().next());
        let imports = lists.flat_map(|list| list.as_str().split([',', '.', '/', ' ']));
        let imports = imports.filter(|name| !name.is_empty()).map(str::to_owned).collect();
        let has_main = language.main().is_none_or(|main| pattern(main).is_match(&code));
        Self { file: file.clone(), language, text, code, has_main, imports }
    }

    /// Whether it both draws a number and reads one.
    pub fn looks_like_a_game(&self) -> bool {
        let code = self.code.to_lowercase();
        code.contains("rand") && pattern("input|scan|read|cin|prompt|gets").is_match(&code)
    }

    /// Whether it imports the source file, header or package `other`.
    pub fn imports(&self, other: &Piece) -> bool {
        let extension = extension(other);
        let is_code = match self.language {
            Language::C | Language::Cpp => ["h", "hpp", "c", "cpp", "cc"].contains(&&*extension),
            Language::Notebook => extension == "py",
            own => Language::of(&extension) == Some(own),
        };
        let is_package = other.from.is_dir() && self.language != Language::Java;
        let is_named = *other != self.file && self.imports.contains(&stem(other));
        is_named && (is_code || is_package) && !hides_a_module(other)
    }

    /// Whether it would behave differently under another name.
    pub fn depends_on_its_name(&self) -> bool {
        hides_a_module(&self.file)
            || self.imports.contains(&stem(&self.file))
            || self.mentions(&self.file)
    }

    /// Whether it is a part of the program `other`, and no program of its own.
    pub fn serves(&self, other: &Self) -> bool {
        // Every second Java program has a class Main, and names it.
        let stands_alone = self.has_main && self.language.main().is_some();
        !stands_alone && !is_accessory(&other.file) && other.imports(&self.file)
    }

    /// Whether one of its strings names the file or folder `other`.
    pub fn mentions(&self, other: &Piece) -> bool {
        let name = regex_lite::escape(&other.name());
        let after = if other.from.is_dir() { "/" } else { r#"["'`\s)]"# };
        self.code.contains(&*other.name())
            && pattern(&format!(r#"["'`/<>\s]{name}{after}"#)).is_match(&self.code)
    }
}

/// The kind of a file, in lower case: `py` for `Game.PY` and for `game.py.txt`.
pub fn extension(file: &Piece) -> String {
    let name = original(&file.name()).0.to_lowercase();
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_owned())
}

pub fn stem(file: &Piece) -> String {
    let name = original(&file.name()).0;
    Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether Python would import it in place of one of its own modules.
pub fn hides_a_module(file: &Piece) -> bool {
    let name = file.name();
    let is_in =
        |list: &str| list.split(' ').any(|one| one == name.strip_suffix(".py").unwrap_or(&name));
    let is_a_game = || Source::read(file).is_some_and(|source| source.looks_like_a_game());
    is_in(CORE_MODULES) || is_in(OTHER_MODULES) && is_a_game()
}

/// Whether its path says that it comes with a game, and is not the game.
pub fn is_accessory(file: &Piece) -> bool {
    const WORDS: &str = "test tests extra bonus optional reverse computer old backup draft \
                         readme license flowchart screenshot docs report rubric";
    let path = file.to.to_string_lossy().to_lowercase();
    path.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.split(' ').any(|known| known == word))
}

/// A notebook's code as one script, without the commands that only Jupyter knows.
fn code_cells(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let code = cells.map(|cell| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    });
    let code = code.collect::<Vec<String>>().join("\n") + "\n";
    Some(
        pattern(r"(?m)^( *)([%!]+[a-z]\w*( .*)?|pip install .*)$")
            .replace_all(&code, "${1}pass")
            .into_owned(),
    )
}
