//! The nodes of a document as a tree.

use std::collections::{HashMap, HashSet};

use plywood_core::record::RecordedMove;
use plywood_core::{ErrorKind, InputError};

use super::{Document, Node, ROOT};

pub struct Tree<'a> {
    pub root: &'a Node,
    /// The game's own move comes first.
    children: HashMap<u32, Vec<&'a Node>>,
    main_line: Vec<&'a Node>,
}

impl<'a> Tree<'a> {
    /// It refuses nodes that are not one tree.
    pub fn of(document: &'a Document) -> Result<Self, InputError> {
        let fault =
            |cause| InputError::of(ErrorKind::BadRecord, format!("the moves are damaged: {cause}"));
        let by_id: HashMap<_, _> = document.nodes.iter().map(|node| (node.id, node)).collect();
        let root = by_id.get(&ROOT).filter(|root| root.parent.is_none());
        let root = *root.ok_or_else(|| fault("they have no start"))?;
        let mut tree = Self { root, children: HashMap::new(), main_line: Vec::new() };
        for node in &document.nodes {
            node.parent.into_iter().for_each(|id| tree.children.entry(id).or_default().push(node));
        }
        if by_id.len() < document.nodes.len() || tree.in_order().len() < by_id.len() {
            return Err(fault("some do not lead back to the start"));
        }
        let end =
            by_id.get(&document.end).copied().ok_or_else(|| fault("the last one is missing"))?;
        let backward = std::iter::successors(Some(end), |node| by_id.get(&node.parent?).copied());
        tree.main_line = backward.filter(|node| node.id != ROOT).collect();
        tree.main_line.reverse();
        let own: HashSet<_> = tree.main_line.iter().map(|node| node.id).collect();
        tree.children
            .values_mut()
            .for_each(|nodes| nodes.sort_by_key(|node| !own.contains(&node.id)));
        Ok(tree)
    }

    pub fn children(&self, id: u32) -> &[&'a Node] {
        self.children.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> &[&'a Node] {
        &self.main_line
    }

    /// A node, its first child, and so on.
    pub fn line_from(&self, first: &'a Node) -> Vec<&'a Node> {
        std::iter::successors(Some(first), |node| self.children(node.id).first().copied()).collect()
    }

    /// Each node with its depth, before its children.
    pub fn in_order(&self) -> Vec<(usize, &'a Node)> {
        let (mut open, mut visited) = (vec![(0, self.root)], Vec::new());
        while let Some((depth, node)) = open.pop() {
            visited.push((depth, node));
            open.extend(self.children(node.id).iter().rev().map(|&child| (depth + 1, child)));
        }
        visited
    }
}

impl Node {
    /// Its move without any notes.
    pub(super) fn bare_move(&self) -> RecordedMove {
        let mut recorded = RecordedMove::new(self.ply.mv.clone());
        recorded.leads_to.clone_from(&self.leads_to);
        recorded
    }
}
