//! `plywood tables`

mod progress;

use clap::ValueEnum;
use indicatif::HumanBytes;
use plywood_core::cache::{Cache, Check, Fault, Recipe, Spec};
use plywood_core::text::quoted;
use plywood_core::{InputError, Setup};
use plywood_view::GameEntry;
use serde_json::json;

pub use progress::{beside_builds, show_progress};

use crate::args::Common;
use crate::{Exit, interrupt, output};

/// List, build, verify and delete the tables that take time to build
#[derive(clap::Args)]
#[command(
    override_usage = "plywood tables [list|build|verify|delete] [GAME|TABLE]...",
    after_help = "Tables are kept in $PLYWOOD_CACHE, or else in the platform's cache folder.\n\n\
        Examples:\n  plywood tables\n  plywood tables build cube\n  plywood tables delete cube-optimal-1024"
)]
pub struct Args {
    /// What to do [default: list], and to which games or tables [default: all]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Action {
    List,
    Build,
    Verify,
    Delete,
}

struct Chosen {
    game: &'static str,
    recipe: Box<dyn Recipe>,
    spec: Spec,
    /// Whether the user asked for it by its own name.
    is_named: bool,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (action, names) = self.action_and_names()?;
        let tables = choose(&names)?;
        let cache = Cache::from_environment();
        common.start_pool()?;
        let (mut exit, mut shown) = (Exit::Done, 0);
        for table in &tables {
            let Some(status) = act(action, table, &cache)? else { continue };
            if action == Action::Verify && status != READY {
                output::error(format_args!(
                    "table {0} is {status}; `plywood tables build {0}` mends it",
                    table.spec.name
                ));
                exit = Exit::Failed;
            }
            print(table, &status, &cache, common.json)?;
            shown += 1;
        }
        if shown == 0 && !common.json {
            output::line("No tables")?;
        }
        Ok(exit)
    }

    /// The action may come before or after the game.
    fn action_and_names(&self) -> Result<(Action, Vec<&str>), InputError> {
        let action = |word: &str| Action::from_str(word, true).ok();
        let words = self.words.iter().map(String::as_str);
        let names = words.clone().filter(|word| action(word).is_none()).collect();
        match words.filter_map(action).collect::<Vec<_>>()[..] {
            [] => Ok((Action::List, names)),
            [action] => Ok((action, names)),
            _ => Err(InputError::new("give just one of list, build, verify and delete")),
        }
    }
}

/// The named tables; or else all those of the named games; or else all.
fn choose(names: &[&str]) -> Result<Vec<Chosen>, InputError> {
    let is_given = |name: &str| names.iter().any(|given| given.eq_ignore_ascii_case(name));
    let mut tables = Vec::new();
    for entry in plywood::GAMES {
        for recipe in recipes(entry)? {
            let spec = recipe.spec();
            tables.push(Chosen {
                game: entry.about().name,
                is_named: is_given(&spec.name),
                recipe,
                spec,
            });
        }
    }
    let is_table =
        |name: &str| tables.iter().any(|table| table.spec.name.eq_ignore_ascii_case(name));
    if let Some(name) =
        names.iter().find(|name| !is_table(name) && plywood::find_game(name).is_err())
    {
        return Err(InputError::new(format!(
            "{} is no game or table, nor one of list, build, verify and delete; \
             `plywood tables` lists the tables",
            quoted(name)
        )));
    }
    let narrowed: Vec<_> =
        tables.iter().filter(|table| table.is_named).map(|table| table.game).collect();
    tables.retain(|table| {
        names.is_empty()
            || table.is_named
            || is_given(table.game) && !narrowed.contains(&table.game)
    });
    Ok(tables)
}

fn recipes(entry: &GameEntry) -> Result<Vec<Box<dyn Recipe>>, InputError> {
    Ok(entry.open(&Setup::default())?.tables())
}

const READY: &str = "ready";

/// The table's status afterwards, or nothing if the action passes it by.
fn act(action: Action, table: &Chosen, cache: &Cache) -> anyhow::Result<Option<String>> {
    let check = if action == Action::Verify { Check::Contents } else { Check::Header };
    let found = cache.open(&table.spec, check).map(drop);
    let is_passed_by = found == Err(Fault::Missing) && !table.is_named;
    let status = found.map_or_else(|fault| fault.to_string(), |()| READY.to_owned());
    Ok(match action {
        Action::List => Some(status),
        Action::Verify => (!is_passed_by).then_some(status),
        Action::Build if is_passed_by && table.spec.on_request => None,
        Action::Build => {
            cache.build(&*table.recipe, interrupt::catch())?;
            Some(READY.to_owned())
        }
        Action::Delete if cache.delete(&table.spec)? => Some("deleted".to_owned()),
        Action::Delete => (!is_passed_by).then_some(status),
    })
}

fn print(table: &Chosen, status: &str, cache: &Cache, json: bool) -> std::io::Result<()> {
    let Spec { name, purpose, version, bytes, .. } = &table.spec;
    if !json {
        let size = HumanBytes(*bytes as u64).to_string();
        return output::line(format_args!("{name:<18} {size:>11}  {status:<8} for {purpose}"));
    }
    let path = cache.path(&table.spec).ok().map(|path| path.display().to_string());
    output::json(&json!({
        "game": table.game, "name": name, "status": status.split(' ').next(), "bytes": bytes,
        "version": version, "path": path,
    }))
}
