//! Reduces a copy of the whole module to one part. `web/scripts/parts.js` links the result.

use super::ownership::{Ownership, function_table, offset};
use anyhow::{Result, bail};
use std::collections::HashMap;
use walrus::ir::Value;
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId,
    FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module, TableId,
};

pub fn part(mut module: Module, ownership: &Ownership, part: usize) -> Result<Vec<u8>> {
    let table = function_table(&module)?;
    let functions: HashMap<usize, FunctionId> =
        module.funcs.iter().map(|own| (own.id().index(), own.id())).collect();
    module.tables.get_mut(table).initial = ownership.slots.len() as u64;
    module.tables.get_mut(table).maximum = None;
    share_state(&mut module, table, part);

    let mut shared = Vec::from_iter(&ownership.shared);
    shared.sort();
    for (function, &slot) in shared {
        let id = functions[function];
        if ownership.functions[function] < part {
            let ty = module.funcs.get(id).ty();
            let import = module.imports.add("slots", &slot.to_string(), id);
            module.funcs.get_mut(id).kind = FunctionKind::Import(ImportedFunction { import, ty });
        } else if ownership.functions[function] > part {
            forward(&mut module, id, table, slot);
        }
    }

    let own_slots = (ownership.slots.iter())
        .map(|slot| slot.filter(|own| own.1 == part).map(|own| functions[&own.0]));
    fill_table(&mut module, table, own_slots.collect(), part);
    keep_own_data(&mut module, ownership, part)?;
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}

fn at(offset: usize) -> ConstExpr {
    ConstExpr::Value(Value::I32(offset as i32))
}

/// The first module exports its memory, tables and globals, and the others import them.
fn share_state(module: &mut Module, function_table: TableId, part: usize) {
    if part > 0 {
        module.start = None;
        module.exports = Default::default();
        module.imports = Default::default();
    }
    let memories = module.memories.iter().map(|own| ExportItem::Memory(own.id()));
    let tables = module.tables.iter().map(|own| ExportItem::Table(own.id()));
    let globals = module.globals.iter().map(|own| ExportItem::Global(own.id()));
    for (number, item) in Vec::from_iter(memories.chain(tables).chain(globals).enumerate()) {
        let name = match item {
            ExportItem::Table(id) if id == function_table => "slots".into(),
            _ => format!("state{number}"),
        };
        let mut import = |kind: ImportKind| module.imports.add("first", &name, kind);
        match item {
            _ if part == 0 => drop(module.exports.add(&name, item)),
            ExportItem::Memory(id) => module.memories.get_mut(id).import = Some(import(id.into())),
            ExportItem::Table(id) => module.tables.get_mut(id).import = Some(import(id.into())),
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(import(id.into()))
            }
            ExportItem::Function(_) | ExportItem::Tag(_) => {}
        }
    }
}

/// Replaces a door by a call through its slot.
fn forward(module: &mut Module, door: FunctionId, table: TableId, slot: usize) {
    let ty = module.funcs.get(door).ty();
    let signature = module.types.get(ty).clone();
    let arguments = Vec::from_iter(signature.params().iter().map(|&own| module.locals.add(own)));
    let mut builder =
        FunctionBuilder::new(&mut module.types, signature.params(), signature.results());
    let mut body = builder.func_body();
    for &argument in &arguments {
        body.local_get(argument);
    }
    body.i32_const(slot as i32).call_indirect(ty, table);
    module.funcs.get_mut(door).kind = FunctionKind::Local(builder.local_func(arguments));
}

fn fill_table(
    module: &mut Module,
    table: TableId,
    mut slots: Vec<Option<FunctionId>>,
    part: usize,
) {
    for element in std::mem::take(&mut module.tables.get_mut(table).elem_segments) {
        module.elements.delete(element);
    }
    // One segment with its gaps stopped is smaller than hundreds.
    if part == 0 {
        let mut builder = FunctionBuilder::new(&mut module.types, &[], &[]);
        builder.func_body().unreachable();
        let trap = builder.finish(Vec::new(), &mut module.funcs);
        slots[1..].iter_mut().for_each(|slot| *slot = slot.or(Some(trap)));
    }
    let mut start = 0;
    for run in slots.chunk_by(|left, right| left.is_some() == right.is_some()) {
        if let Some(functions) = run.iter().copied().collect() {
            let kind = ElementKind::Active { table, offset: at(start) };
            let element = module.elements.add(kind, ElementItems::Functions(functions));
            module.tables.get_mut(table).elem_segments.insert(element);
        }
        start += run.len();
    }
}

fn keep_own_data(module: &mut Module, ownership: &Ownership, part: usize) -> Result<()> {
    let owner = |address: usize| ownership.bytes.get(address).copied().flatten();
    for id in Vec::from_iter(module.data.iter().map(|own| own.id())) {
        let segment = module.data.get_mut(id);
        let DataKind::Active { memory, offset: ref start } = segment.kind else {
            bail!("a data segment is passive")
        };
        let mut bytes = Vec::from_iter((offset(start)?..).zip(std::mem::take(&mut segment.value)));
        module.data.delete(id);
        module.memories.get_mut(memory).data_segments.remove(&id);
        for (address, byte) in &mut bytes {
            *byte = if owner(*address) == Some(part) { *byte } else { 0 };
        }
        // The first module has fresh memory to itself. The others must write around what is there.
        let is_foreign = |address| part > 0 && owner(address).is_some_and(|own| own != part);
        for run in bytes.split(|&(address, _)| is_foreign(address)) {
            if run.iter().any(|&(_, byte)| byte != 0) {
                let kind = DataKind::Active { memory, offset: at(run[0].0) };
                let data = module.data.add(kind, run.iter().map(|&(_, byte)| byte).collect());
                module.memories.get_mut(memory).data_segments.insert(data);
            }
        }
    }
    Ok(())
}
