//! Attributes, variables and assignments that nothing reads.

use std::ptr;

use foldhash::{HashMap, HashSet};

use super::finding::Finding;
use crate::advice::body::{Fate, Node};
use crate::advice::roster::Member;
use crate::advice::survey::{Site, Survey};
use crate::syntax::{Attribute, Kind, Name, Origin, Program, VariableId, slip};

/// A variable, among those of all the programs.
type Key = (*const Program, VariableId);

pub fn attributes<'a>(site: Site<'a>, node: &Node<'a>) -> Vec<Finding> {
    let (survey, roster) = (site.survey, &site.survey.roster);
    let Some(id) = roster.defined_by(node.code) else { return Vec::new() };
    let Member { definition, heirs, is_known, .. } = &roster.members[id];
    // The heirs that an abstract class is waiting for may be the ones to read it.
    let awaits_heirs =
        heirs.is_empty() && definition.methods.iter().any(|method| method.body.is_none());
    let may_be_read = |attribute: &'a Attribute| {
        let name = &*attribute.name.text;
        attribute.is_property
            || awaits_heirs
            || survey.is_unsure
            || !is_known
            || survey.loose_reads.contains(name)
            || survey.quoted_words.contains(name)
            || roster
                .lineage(id)
                .chain(heirs.iter().copied())
                .any(|it| survey.reads.contains(&(it, name)))
    };
    let finding = |Attribute { name, .. }: &Attribute| {
        let fix = "si otros objetos lo necesitan, se declara como propiedad; si sobra, se borra \
                   junto con todo lo que le da un valor";
        Finding::new(site, name.span, format!("ningún método lee el atributo {}", name.text), fix)
    };
    definition.attributes.iter().filter(|it| !may_be_read(it)).map(finding).collect()
}

pub fn variables<'a>(survey: &'a Survey<'a>) -> Vec<Finding> {
    let sites = survey.sites().filter(|site| site.body.is_reviewed && !survey.is_unsure);
    let nodes = sites.flat_map(|site| site.body.nodes.iter().map(move |node| (site, node)));
    let nodes: Vec<(Site, &Node)> = nodes.collect();
    let last_reads = last_reads(&nodes);
    nodes.iter().filter_map(|(site, node)| unread(*site, node, &last_reads)).collect()
}

/// Where each variable is read for the last time in the text.
fn last_reads(nodes: &[(Site, &Node)]) -> HashMap<Key, usize> {
    let (mut last_reads, mut not_lists) = (HashMap::default(), HashSet::default());
    for (site, node) in nodes {
        let key = |id: VariableId| (ptr::from_ref(site.body.program), id);
        let read = match &node.code.kind {
            Kind::Let { variable, value: Some(value), .. } => {
                let first = site.declaration(value).and_then(|it| it.value.as_ref());
                if first.unwrap_or(value).is_plain_literal() {
                    not_lists.insert(key(*variable));
                }
                None
            }
            Kind::Name(name) => name.variable.filter(|&id| match node.fate {
                Fate::Assigned => false,
                Fate::Extended => !not_lists.contains(&key(id)),
                _ => true,
            }),
            Kind::Call(call) => call.namesake,
            _ => None,
        };
        if let Some(id) = read {
            let last: &mut usize = last_reads.entry(key(id)).or_default();
            *last = node.code.span.start.max(*last);
        }
    }
    last_reads
}

fn unread(site: Site, node: &Node, last_reads: &HashMap<Key, usize>) -> Option<Finding> {
    let (id, assignment) = match &node.code.kind {
        Kind::Let { variable, .. } => (*variable, None),
        Kind::Assign { target, .. } if let Kind::Name(Name { variable, word }) = &target.kind => {
            ((*variable)?, Some(word))
        }
        _ => return None,
    };
    let variable = &site.body.program.variables[id];
    let name = &variable.name.text;
    let last_read = last_reads.get(&(ptr::from_ref(site.body.program), id)).copied();
    // A later entry, a transcript or another file may read a top-level one.
    if variable.block == 0 || name.starts_with('_') || site.survey.quoted_words.contains(&**name) {
        return None;
    }
    let to_attribute = site.owner().and_then(|owner| owner.attribute(name));
    let to_attribute = to_attribute.map(|_| format!("el atributo se cambia con this.{name} = …"));
    let Some(word) = assignment else {
        if last_read.is_some() {
            return None;
        }
        let hides = slip(site.body.program, node.code, &[]);
        let meant = hides.and_then(|slip| slip.problem.likely_fix().map(str::to_owned));
        let otherwise = "hay que usarla, o borrarla junto con todo lo que le da un valor";
        let fix = meant.or(to_attribute).unwrap_or_else(|| otherwise.to_owned());
        let message = format!("nada lee la variable {name}");
        return Some(Finding::new(site, variable.name.span, message, fix));
    };
    let is_declared = matches!(variable.origin, Origin::Let | Origin::Const);
    // The next turn of a loop reads it again, unless each turn has a variable of its own.
    let later = match node.loop_starts {
        Some((outermost, innermost)) if variable.name.span.start < innermost => outermost,
        _ => node.code.span.end,
    };
    let is_read_later = match last_read {
        // It is never read at all, and its `let` already gets that advice.
        None => is_declared,
        Some(at) if at >= later => true,
        // This very `+=` counted as a read, since it may be extending a shared list.
        Some(at) => at == word.span.start,
    };
    (!is_read_later && !variable.is_captured).then(|| {
        let fix = to_attribute.unwrap_or_else(|| match is_declared {
            true => "hay que usar el valor nuevo, o borrar la asignación".to_owned(),
            false => format!("asignar {name} cambia solo esa variable, y no lo que llegó en ella"),
        });
        Finding::new(site, word.span, format!("nada lee {name} después de esta asignación"), fix)
    })
}
