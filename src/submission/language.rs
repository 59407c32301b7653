//! The table of languages. One that has an interpreter or a plain compiler needs only a row.

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub extensions: &'static [&'static str],
    /// The extensions of other files that it can import.
    pub also_imports: &'static [&'static str],
    pub recipe: Recipe,
    /// The rest are patterns. This one tells the language of a `.txt` file.
    pub sign: Option<&'static str>,
    pub comment: &'static str,
    /// A line that uses other files. A group holds their names.
    pub import: Option<&'static str>,
    /// The function in which a program starts, if it needs one.
    pub main: Option<&'static str>,
    /// A draw that the checker's dice steer.
    pub steered: Option<&'static str>,
}

/// How a game becomes a program.
#[derive(Debug, PartialEq, Eq)]
pub enum Recipe {
    /// This interpreter runs it.
    Script(&'static str),
    /// These words compile it, and the linker loads the dice.
    Linked(&'static [&'static str]),
    Shell,
    Go,
    Java,
    Rust,
    Executable,
}

/// Machine code, or a script that names its own interpreter.
pub const EXECUTABLE: Language = Language {
    extensions: &[],
    also_imports: &[],
    recipe: Recipe::Executable,
    sign: None,
    comment: r"//.*|(?s:/\*.*?\*/)",
    import: None,
    main: None,
    steered: None,
};

const COMPILED: Language = Language { main: Some(r"\bmain\s*\("), ..EXECUTABLE };

const C: Language = Language {
    extensions: &["c"],
    also_imports: &["h", "hpp", "c", "cpp", "cc"],
    recipe: Recipe::Linked(&["gcc", "-x", "c"]),
    sign: Some(r"^# *include *<stdio\.h>"),
    import: Some(r#"#\s*include\s*"([^".]+)"#),
    steered: Some(r"\brand\s*\(|\brandom_device\b"),
    ..COMPILED
};

/// The first row whose sign fits counts, so Python's, which is the loosest, comes last.
pub static LANGUAGES: [Language; 8] = [
    Language {
        extensions: &["cpp", "cc", "cxx"],
        recipe: Recipe::Linked(&["g++", "-std=gnu++2a", "-x", "c++"]),
        sign: Some("^# *include *<iostream>"),
        ..C
    },
    C,
    Language {
        extensions: &["java"],
        recipe: Recipe::Java,
        sign: Some(r"\bstatic +void +main *\( *String"),
        import: Some(r"(?:new +)?\b([A-Z]\w*) *[.(]"),
        steered: Some(JAVA_DRAW),
        ..COMPILED
    },
    Language {
        extensions: &["rs"],
        recipe: Recipe::Rust,
        sign: Some(r"^fn main\("),
        import: Some(r"\bmod +(\w+) *;"),
        ..COMPILED
    },
    Language { extensions: &["go"], recipe: Recipe::Go, sign: Some("^package main$"), ..COMPILED },
    Language {
        extensions: &["js", "mjs", "cjs"],
        recipe: Recipe::Script("node"),
        sign: Some(r"^(const|let|var) .*(require|Math\.random)\("),
        import: Some(r#"["']\./([^"'.]+)"#),
        steered: Some(r"Math\.random"),
        ..EXECUTABLE
    },
    Language {
        extensions: &["sh", "bash"],
        recipe: Recipe::Shell,
        comment: r"(?:^|\s)#.*",
        import: Some(r"^\s*(?:source|\.) .*?(\w+)\.\w+\W*$"),
        ..EXECUTABLE
    },
    Language {
        extensions: &["py", "pyw", "ipynb"],
        recipe: Recipe::Script("python3"),
        sign: Some(r"^(import|from) random|^ *\w+ *= *(int\()?input\("),
        comment: r#"#.*|(?s:""".*?"""|'''.*?''')"#,
        import: Some(r"^\s*(?:from +([\w.]+) +import|import +([\w., ]+))"),
        steered: Some("random|secrets"),
        ..EXECUTABLE
    },
];

/// Java's ways to get random numbers that owe nothing to a seed of the program's own.
pub const JAVA_DRAW: &str = concat!(
    r"\bnew +(java\.util\.)?Random *\( *(System\.\w+Time\w*\(\))? *\)",
    r"|\bnew +(java\.security\.)?SecureRandom *\( *\)",
    r"|\b(java\.lang\.)?Math\.random *\( *\)",
    r"|\b(java\.util\.concurrent\.)?ThreadLocalRandom\.current\(\)",
);
