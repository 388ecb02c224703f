//! The state of tables, for people and for programs.

use std::io;

use indicatif::{HumanBytes, HumanCount};
use plywood_core::cache::{Cache, Check, Spec};
use serde_json::json;

use super::READY;
use super::catalog::Known;
use crate::output::{self, FAINT};

/// One table, with the facts about its contents if it is there.
pub fn table(table: &Known, status: &str, cache: &Cache, json: bool) -> io::Result<()> {
    let Spec { name, purpose, version, bytes, family, .. } = &table.spec;
    let contents = cache.open(&table.spec, Check::Header).ok().filter(|_| status == READY);
    let facts = contents.map(|contents| table.recipe.facts(&contents)).unwrap_or_default();
    if !json {
        let facts = facts.iter().map(|&(name, figure)| format!("; {name} {}", HumanCount(figure)));
        let facts = format!("{FAINT}{}{FAINT:#}", facts.collect::<String>());
        return row(name, *bytes, status, &format!("for {purpose}{facts}"));
    }
    let path = cache.path(&table.spec).ok().map(|path| path.display().to_string());
    let mut object = json!({
        "game": table.game, "name": name, "family": family, "status": status.split(' ').next(),
        "bytes": bytes, "version": version, "path": path,
    });
    facts.into_iter().for_each(|(name, figure)| object[name] = figure.into());
    output::json(&object)
}

/// A family of tables on one line.
pub fn family(name: &str, tables: &[&Known], cache: &Cache) -> io::Result<()> {
    let ready =
        tables.iter().filter(|table| cache.open(&table.spec, Check::Header).is_ok()).count();
    let status = match ready {
        0 => "missing".to_owned(),
        _ if ready == tables.len() => READY.to_owned(),
        _ => format!("{ready} {READY}"),
    };
    let bytes = tables.iter().map(|table| table.spec.bytes).sum();
    row(name, bytes, &status, &format!("for perfect play, in {} tables", tables.len()))
}

fn row(name: &str, bytes: usize, status: &str, rest: &str) -> io::Result<()> {
    let size = HumanBytes(bytes as u64).to_string();
    output::line(format_args!("{name:<24} {size:>11}  {status:<8} {rest}"))
}
