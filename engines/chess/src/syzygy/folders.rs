//! Finds the tables in a folder.

use std::path::Path;

use plywood_core::InputError;

use super::Kind;
use super::file::TableFile;
use super::material::Material;

/// Each table of `folder` or what is plainly wrong with it, or else why the folder is of no use.
pub fn list(folder: &Path) -> Result<Vec<Result<TableFile, InputError>>, String> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        entries.map_err(|cause| format!("cannot read {}: {cause}", folder.display()))?;
    paths.sort();
    let table = |path: &Path| {
        let kind = match path.extension()?.to_str()? {
            "rtbw" => Kind::Results,
            "rtbz" => Kind::Distances,
            _ => return None,
        };
        Some(TableFile::new(path, Material::parse(path.file_stem()?.to_str()?)?, kind))
    };
    let tables: Vec<_> = paths.iter().filter_map(|path| table(path)).collect();
    if tables.is_empty() {
        return Err(format!("{} holds no Syzygy tables, such as KQvK.rtbw", folder.display()));
    }
    Ok(tables)
}
