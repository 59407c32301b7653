//! The man page and shell completions, both made from the argument definitions.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

pub fn completions(shell: Shell) -> io::Result<()> {
    // Writing straight to a closed pipe would panic inside `generate`.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "guess", &mut script);
    io::stdout().write_all(&script)
}

/// One page, with a section for each command.
pub fn man_page() -> io::Result<()> {
    let out = &mut io::stdout();
    let mut guess = Cli::command().disable_help_subcommand(true);
    guess.build();
    let page = Man::new(guess.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    let examples = guess.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(out, ".SH EXAMPLES\n.nf{}\n.fi", examples.trim_start_matches("Examples:"))?;
    for command in guess.get_subcommands() {
        let page = Man::new(command.clone());
        let mut text = Vec::new();
        page.render_description_section(&mut text)?;
        page.render_synopsis_section(&mut text)?;
        page.render_options_section(&mut text)?;
        let text = String::from_utf8_lossy(&text).replace(".SH DESCRIPTION\n", "");
        let name = command.get_name().to_uppercase();
        write!(out, ".SH \"GUESS {name}\"\n{}", text.replace(".SH ", ".SS "))?;
    }
    Ok(())
}
