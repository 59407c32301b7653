//! A Cargo project's dependencies.
//!
//! Fetching them needs the network, and so cannot be confined. It therefore sees none of the
//! student's files, only a manifest that is written here.

use std::fs;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::check::run::{Program, Scratch, tool};
use crate::submission::Setback;
use crate::text::{quoted, some};

/// What cargo calls its own registry, and any mirror that the teacher has put in its place.
const REGISTRY: &str = "registry+https://github.com/rust-lang/crates.io-index";

/// The settings with which a build takes its dependencies from `.crates`.
pub const VENDORED: [&str; 2] = [
    "--config=source.crates-io.replace-with='vendored'",
    "--config=source.vendored.directory='.crates'",
];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `None` for a folder.
    source: Option<String>,
    req: String,
    features: Vec<String>,
}

/// Fetches into a new folder's `vendor` what `cargo metadata --no-deps` has named.
pub fn fetch(metadata: &str, time_allowed: Duration) -> Result<Scratch, Setback> {
    let projects = metadata.lines().flat_map(serde_json::from_str::<Metadata>);
    let wanted = projects.flat_map(|it| it.packages).flat_map(|it| it.dependencies);
    let wanted = Vec::from_iter(wanted.filter(|one| one.source.is_some()));
    if let Some(one) = wanted.iter().find(|one| one.source.as_deref() != Some(REGISTRY)) {
        let name = quoted(&one.name);
        let why = format!("The project wants {name} from outside cargo's own registry");
        return Err(Setback::refused(why + ", so it was not fetched."));
    }
    let scratch = Scratch::new(&[])?;
    fs::write(scratch.work().join("Cargo.toml"), manifest(&wanted))?;
    let args = ["vendor", "--quiet", "--respect-source-config"].map(Into::into).into();
    let cargo = Program { runner: "cargo".into(), args, ..Program::default() };
    let outcome = tool::run(&cargo, &scratch, time_allowed).map_err(Setback::lacking)?;
    if !outcome.has_succeeded {
        // Cargo's own words may quote the teacher's settings.
        let names = some(wanted.iter().map(|one| quoted(&one.name)));
        return Err(Setback::lacking(format!("Cargo could not fetch these: {names}.")));
    }
    fs::create_dir_all(scratch.work().join("vendor"))?;
    Ok(scratch)
}

/// TOML takes strings and lists as JSON writes them.
fn manifest(wanted: &[Dependency]) -> String {
    let line = |(place, one): (usize, &Dependency)| {
        let (name, version) = (Value::from(&*one.name), Value::from(&*one.req));
        let features = Value::from(&*one.features);
        format!("d{place} = {{ package = {name}, version = {version}, features = {features} }}\n")
    };
    "[workspace]\n[package]\nname = 'fetch'\nedition = '2024'\n[lib]\npath = 'none.rs'\n[dependencies]\n".to_owned()
        + &String::from_iter(wanted.iter().enumerate().map(line))
}
