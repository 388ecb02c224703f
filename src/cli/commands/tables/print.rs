//! The state of tables, for people and for programs.

use std::io;

use indicatif::{HumanBytes, HumanCount};
use plywood_core::cache::{Cache, Check, Spec};
use serde_json::{Map, Value};

use super::catalog::KnownTable;
use crate::cli::output::{self, FAINT};

pub const READY: &str = "ready";

#[derive(serde::Serialize)]
struct TableState<'a> {
    game: &'a str,
    name: &'a str,
    family: Option<&'a str>,
    status: Option<&'a str>,
    bytes: usize,
    version: u32,
    path: Option<String>,
    #[serde(flatten)]
    facts: Map<String, Value>,
}

/// One table, with the facts about its contents if it is there.
pub fn table(table: &KnownTable, status: &str, cache: &Cache, json: bool) -> io::Result<()> {
    let Spec { name, purpose, version, family, .. } = &table.spec;
    let bytes = size(&table.spec, cache);
    let contents = cache.open(&table.spec, Check::Header).ok().filter(|_| status == READY);
    let facts = contents.map(|contents| table.recipe.facts(&contents)).unwrap_or_default();
    if !json {
        let facts = facts.iter().map(|&(name, figure)| format!("; {name} {}", HumanCount(figure)));
        let facts = format!("{FAINT}{}{FAINT:#}", facts.collect::<String>());
        return row(name, bytes, status, &format!("for {purpose}{facts}"));
    }
    let path = cache.path(&table.spec).ok().map(|path| path.display().to_string());
    output::json(&TableState {
        game: table.game,
        name,
        family: family.as_deref(),
        status: status.split(' ').next(),
        bytes,
        version: *version,
        path,
        facts: facts.into_iter().map(|(name, figure)| (name.to_owned(), figure.into())).collect(),
    })
}

/// A family of tables on one line.
pub fn family(name: &str, tables: &[&KnownTable], cache: &Cache) -> io::Result<()> {
    let ready =
        tables.iter().filter(|table| cache.open(&table.spec, Check::Header).is_ok()).count();
    let status = match ready {
        0 => "missing".to_owned(),
        _ if ready == tables.len() => READY.to_owned(),
        _ => format!("{ready} {READY}"),
    };
    let bytes = tables.iter().map(|table| size(&table.spec, cache)).sum();
    row(name, bytes, &status, &format!("for perfect play, in {} tables", tables.len()))
}

/// What a table takes on the disk, or a guess at it.
fn size(spec: &Spec, cache: &Cache) -> usize {
    let guess = |_| spec.packed_bytes.unwrap_or(spec.bytes);
    cache.open(spec, Check::Header).map_or_else(guess, |contents| contents.len())
}

fn row(name: &str, bytes: usize, status: &str, rest: &str) -> io::Result<()> {
    let size = HumanBytes(bytes as u64).to_string();
    output::line(format_args!("{name:<32} {size:>11}  {status:<8} {rest}"))
}
