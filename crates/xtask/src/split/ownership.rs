//! Each function, slot and byte belongs to the first part that can reach it without passing a later part's door.

use super::Part;
use super::relocations::{Address, Relocations};
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeSet, HashMap};
use walrus::ir::{Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionId, FunctionKind, Module, TableId,
};

/// Functions go by their index, which is the same in every parse of the module.
pub struct Ownership {
    pub functions: HashMap<usize, usize>,
    /// The function in each slot of the table, and the part that puts it there.
    pub slots: Vec<Option<(usize, usize)>>,
    /// The slot through which other parts reach a function.
    pub shared: HashMap<usize, usize>,
    /// By address. Padding has no owner.
    pub bytes: Vec<Option<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Function(usize),
    Slot(usize),
    Datum(usize),
}

impl From<&Address> for Item {
    fn from(address: &Address) -> Self {
        match *address {
            Address::Slot(slot) => Self::Slot(slot),
            Address::Datum(datum) => Self::Datum(datum),
        }
    }
}

struct Callees(Vec<Item>);

impl Visitor<'_> for Callees {
    fn visit_function_id(&mut self, function: &FunctionId) {
        self.0.push(Item::Function(function.index()));
    }
}

pub fn offset(expression: &ConstExpr) -> Result<usize> {
    match expression {
        ConstExpr::Value(Value::I32(offset)) => Ok(*offset as usize),
        other => bail!("a segment is placed by {other:?}"),
    }
}

pub fn function_table(module: &Module) -> Result<TableId> {
    module.tables.main_function_table()?.ok_or_else(|| anyhow::anyhow!("the wasm has no table"))
}

fn table_contents(module: &Module) -> Result<Vec<Option<usize>>> {
    let table = module.tables.get(function_table(module)?);
    let mut contents = vec![None; table.initial as usize];
    for element in table.elem_segments.iter().map(|&id| module.elements.get(id)) {
        let ElementKind::Active { offset: start, .. } = &element.kind else { continue };
        let ElementItems::Functions(functions) = &element.items else {
            bail!("the table is filled by expressions")
        };
        for (slot, function) in (offset(start)?..).zip(functions) {
            contents[slot] = Some(function.index());
        }
    }
    Ok(contents)
}

fn graph(
    module: &Module,
    relocations: &Relocations,
    table: &[Option<usize>],
) -> HashMap<Item, Vec<Item>> {
    let functions = module.funcs.iter().map(|function| {
        let addresses = function.name.as_ref().and_then(|name| relocations.functions.get(name));
        let mut uses = Callees(addresses.into_iter().flatten().map(Item::from).collect());
        if let FunctionKind::Local(body) = &function.kind {
            dfs_in_order(&mut uses, body, body.entry_block());
        }
        (Item::Function(function.id().index()), uses.0)
    });
    let slots = (table.iter().enumerate())
        .map(|(slot, own)| (Item::Slot(slot), Vec::from_iter(own.map(Item::Function))));
    let data = relocations.data.iter().enumerate().map(|(datum, (_, addresses))| {
        (Item::Datum(datum), addresses.iter().map(Item::from).collect())
    });
    functions.chain(slots).chain(data).collect()
}

/// A function's path, without its type arguments, or the brackets that a method's type has.
fn path(mangled: &str) -> String {
    let whole = format!("{:#}", rustc_demangle::demangle(mangled));
    whole.split("::<").next().unwrap_or_default().replace(['<', '>'], "")
}

/// The part behind each door.
fn doors(module: &Module, parts: &[Part]) -> Result<HashMap<Item, usize>> {
    let paths: Vec<(String, Item)> = (module.funcs.iter())
        .filter_map(|own| Some((path(own.name.as_ref()?), Item::Function(own.id().index()))))
        .collect();
    let mut doors = HashMap::new();
    let mut missing = Vec::new();
    for (number, part) in parts.iter().enumerate() {
        for door in &part.doors {
            let before = doors.len();
            doors.extend(paths.iter().filter(|own| own.0 == *door).map(|own| (own.1, number)));
            if doors.len() == before {
                missing.push(door.as_str());
            }
        }
    }
    ensure!(
        missing.is_empty(),
        "web/parts.txt names functions that the wasm lacks. Correct each path, or mark the function #[inline(never)]: {}",
        missing.join(", ")
    );
    Ok(doors)
}

/// Only the report of a panic reads these, and that is in the second part.
fn panic_locations(relocations: &Relocations) -> impl Iterator<Item = Item> {
    relocations.data.iter().enumerate().filter_map(|(datum, (place, addresses))| {
        let [Address::Datum(file)] = addresses[..] else { return None };
        (place.len() == 16 && relocations.source_names.contains(&file))
            .then_some(Item::Datum(datum))
    })
}

fn roots(module: &Module) -> Vec<Item> {
    let exported = module.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(function) => Some(function),
        _ => None,
    });
    // Only the first module is given wasm-bindgen's imports.
    let imported = module.funcs.iter().filter(|own| matches!(own.kind, FunctionKind::Import(_)));
    (exported.chain(module.start).chain(imported.map(|own| own.id())))
        .map(|function| Item::Function(function.index()))
        .collect()
}

fn owners(
    graph: &HashMap<Item, Vec<Item>>,
    doors: &HashMap<Item, usize>,
    mut reached: Vec<Item>,
    part_count: usize,
) -> HashMap<Item, usize> {
    let mut owners = HashMap::new();
    for part in 0..part_count {
        let mut shut = Vec::new();
        while let Some(item) = reached.pop() {
            if doors.get(&item).is_some_and(|&behind| behind > part) {
                shut.push(item);
            } else if *owners.entry(item).or_insert(usize::MAX) == usize::MAX {
                owners.insert(item, part);
                reached.extend(&graph[&item]);
            }
        }
        reached = shut;
    }
    owners
}

impl Ownership {
    pub fn of(module: &Module, relocations: &Relocations, parts: &[Part]) -> Result<Self> {
        let table = table_contents(module)?;
        let graph = graph(module, relocations, &table);
        let mut doors = doors(module, parts)?;
        doors.extend(panic_locations(relocations).map(|location| (location, 1)));
        let owners = owners(&graph, &doors, roots(module), parts.len());

        let mut functions = HashMap::new();
        let mut crossing = BTreeSet::new();
        let mut slots = vec![None; table.len()];
        let end = relocations.data.iter().map(|(place, _)| place.end).max();
        let mut bytes = vec![None; end.unwrap_or(0)];
        for (item, &part) in &owners {
            crossing.extend(graph[item].iter().filter_map(|used| match *used {
                Item::Function(function) if owners[used] != part => Some(function),
                _ => None,
            }));
            match *item {
                Item::Function(function) => functions.extend([(function, part)]),
                Item::Slot(slot) => slots[slot] = table[slot].map(|function| (function, part)),
                // The linker lets equal strings overlap.
                Item::Datum(datum) => bytes[relocations.data[datum].0.clone()]
                    .iter_mut()
                    .for_each(|owner| *owner = Some(part.min(owner.unwrap_or(part)))),
            }
        }

        let mut crossing = Vec::from_iter(crossing);
        crossing.sort_by_key(|function| functions[function]);
        let mut shared = HashMap::new();
        for function in crossing {
            let entry = Some((function, functions[&function]));
            let slot = slots.iter().position(|own| *own == entry).unwrap_or_else(|| {
                slots.push(entry);
                slots.len() - 1
            });
            shared.insert(function, slot);
        }
        Ok(Self { functions, slots, shared, bytes })
    }
}
