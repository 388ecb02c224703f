//! `tune.json`: which tuning a folder holds, and the result of each pair of games.

use std::path::Path;

use plywood_core::files::{Held, create_folder};
use plywood_core::{Error, InputError};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Parameter;
use super::spsa::Spsa;
use crate::folder::Manifest;

const FILE: &str = "tune.json";

/// One run of SPSA.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    pub spsa: Spsa,
    /// For each pair so far, the first side's wins less its losses; none where a run was cut short.
    pub results: Vec<Option<f64>>,
}

impl Chain {
    /// The results up to the first that is missing.
    pub fn leads(&self) -> impl Iterator<Item = f64> {
        self.results.iter().map_while(|&lead| lead)
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// Those of the shards of one tuning.
    pub fn read_all<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Vec<Self>, InputError> {
        let chains: Vec<_> =
            folders.map(|folder| Self::read(&folder.join(FILE))).collect::<Result<_, _>>()?;
        let lists: Vec<_> = chains.iter().map(|chain| &chain.spsa.parameters).collect();
        let is_one_list = lists.first().is_some_and(|first| lists.iter().all(|list| list == first));
        is_one_list
            .then_some(chains)
            .ok_or_else(|| InputError::new("the shards tune different parameters"))
    }

    fn read(path: &Path) -> Result<Self, InputError> {
        let refuse = |cause: &dyn std::error::Error| {
            InputError::new(format!("{} cannot be read: {cause}", path.display()))
        };
        let text = std::fs::read_to_string(path).map_err(|cause| refuse(&cause))?;
        let chain: Self = serde_json::from_str(&text).map_err(|cause| refuse(&cause))?;
        Parameter::check_list(&chain.spsa.parameters).map_err(|cause| refuse(&cause))?;
        if chain.results.len() > chain.spsa.pairs
            || chain.results.iter().flatten().any(|lead| lead.abs() > 2.0)
        {
            return Err(refuse(&InputError::new("its results are not those of its games")));
        }
        Ok(chain)
    }
}

/// The file of a running chain, which no other run can take.
pub struct Store {
    file: Held,
    manifest: Manifest,
}

impl Store {
    /// Takes the folder, and gives `chain` the results that are there.
    pub fn claim(folder: &Path, manifest: Manifest, chain: &mut Chain) -> Result<Self, Error> {
        let (path, manifest) = (folder.join(FILE), manifest.with("spsa", json!(chain.spsa)));
        if !path.exists() {
            create_folder(folder)?;
            return Ok(Self { file: Held::create(&path, &text(&manifest, chain))?, manifest });
        }
        let busy = || InputError::new(format!("{} is in use by another run", folder.display()));
        let file = Held::take(&path)?.ok_or_else(busy)?;
        manifest
            .recognise(&path)
            .map_err(|cause| InputError::new(format!("{cause}; give another --out")))?;
        chain.results = Chain::read(&path)?.results;
        Ok(Self { file, manifest })
    }

    pub fn save(&mut self, chain: &Chain) -> Result<(), Error> {
        self.file.rewrite(&text(&self.manifest, chain))
    }
}

fn text(manifest: &Manifest, chain: &Chain) -> String {
    format!("{}\n", json!(manifest.clone().with("results", json!(chain.results))))
}
