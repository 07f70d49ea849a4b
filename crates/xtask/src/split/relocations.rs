//! Which addresses each function and each constant holds. In the code they are mere numbers: only the linker knew.

use anyhow::{Context, Result, bail};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, KnownCustom, Linking, Operator, Parser,
    Payload, RelocationEntry, RelocationType, SymbolInfo,
};

#[derive(Clone, Copy)]
pub enum Address {
    /// A place in the table, which is what a function pointer is.
    Slot(usize),
    /// An index into [`Relocations::data`].
    Datum(usize),
}

#[derive(Default)]
pub struct Relocations {
    /// Each function's mangled name, by its index.
    pub names: HashMap<usize, String>,
    /// By that name.
    pub functions: HashMap<String, Vec<Address>>,
    /// Where each constant or static lies in memory.
    pub data: Vec<(Range<usize>, Vec<Address>)>,
    /// The data that are names of source files.
    pub source_names: HashSet<usize>,
}

/// What is needed of the file. Each `Range` is of offsets within a section, as a relocation's is.
#[derive(Default)]
struct Sections<'a> {
    imported_functions: usize,
    bodies: Vec<Range<usize>>,
    /// With the address of each.
    segments: Vec<(Range<usize>, usize)>,
    data_section: &'a [u8],
    slots: HashMap<u32, usize>,
    symbols: Vec<SymbolInfo<'a>>,
    relocations: HashMap<&'a str, Vec<RelocationEntry>>,
}

fn constant(expression: &ConstExpr) -> Result<usize> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as usize),
        other => bail!("a segment is placed by {other:?}"),
    }
}

impl<'a> Sections<'a> {
    fn read(linked: &'a [u8]) -> Result<Self> {
        let mut sections = Self::default();
        let mut code_start = 0;
        for payload in Parser::new(0).parse_all(linked) {
            match payload? {
                Payload::ImportSection(imports) => {
                    sections.imported_functions = imports.into_imports().count()
                }
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => sections
                    .bodies
                    .push(body.range().start - code_start..body.range().end - code_start),
                Payload::ElementSection(elements) => {
                    elements.into_iter().try_for_each(|own| sections.add_slots(own?))?
                }
                Payload::DataSection(segments) => {
                    let start = segments.range().start;
                    sections.data_section = &linked[segments.range()];
                    segments.into_iter().try_for_each(|own| sections.add_segment(own?, start))?
                }
                Payload::CustomSection(custom) => sections.add_custom(custom)?,
                _ => {}
            }
        }
        Ok(sections)
    }

    fn add_slots(&mut self, element: wasmparser::Element) -> Result<()> {
        if let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        {
            for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
                self.slots.insert(function?, slot);
            }
        }
        Ok(())
    }

    fn add_segment(&mut self, segment: wasmparser::Data, section_start: usize) -> Result<()> {
        let DataKind::Active { offset_expr, .. } = segment.kind else {
            bail!("a data segment is passive")
        };
        let end = segment.range.end - section_start;
        self.segments.push((end - segment.data.len()..end, constant(&offset_expr)?));
        Ok(())
    }

    fn add_custom(&mut self, custom: wasmparser::CustomSectionReader<'a>) -> Result<()> {
        match custom.as_known() {
            KnownCustom::Linking(subsections) => {
                for subsection in subsections {
                    if let Linking::SymbolTable(table) = subsection? {
                        self.symbols = table.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            KnownCustom::Reloc(section) => {
                let entries = section.entries().into_iter().collect::<Result<_, _>>()?;
                self.relocations.insert(custom.name(), entries);
            }
            _ => {}
        }
        Ok(())
    }

    /// The addresses within a range of a section. `data` gives the datum of each symbol that has one.
    fn addresses(
        &self,
        section: &str,
        range: &Range<usize>,
        data: &HashMap<usize, usize>,
    ) -> Result<Vec<Address>> {
        let all = self.relocations.get(section).context("the wasm has no relocations")?;
        let [start, end] = [range.start, range.end]
            .map(|offset| all.partition_point(|entry| (entry.offset as usize) < offset));
        let address = |entry: &RelocationEntry| match entry.ty {
            RelocationType::TableIndexSleb | RelocationType::TableIndexI32 => {
                let SymbolInfo::Func { index, .. } = self.symbols[entry.index as usize] else {
                    return None;
                };
                self.slots.get(&index).copied().map(Address::Slot)
            }
            RelocationType::MemoryAddrLeb
            | RelocationType::MemoryAddrSleb
            | RelocationType::MemoryAddrI32 => {
                data.get(&(entry.index as usize)).copied().map(Address::Datum)
            }
            _ => None,
        };
        Ok(all[start..end].iter().filter_map(address).collect())
    }
}

impl Relocations {
    pub fn read(linked: &[u8]) -> Result<Self> {
        let sections = Sections::read(linked)?;
        let mut places = Vec::new();
        let mut data = HashMap::new();
        for (number, symbol) in sections.symbols.iter().enumerate() {
            // Statics that start as zeros are in no segment.
            if let SymbolInfo::Data { symbol: Some(datum), .. } = symbol
                && let Some((segment, address)) = sections.segments.get(datum.index as usize)
            {
                data.insert(number, places.len());
                places.push([segment.start, *address].map(|base| {
                    base + datum.offset as usize..base + (datum.offset + datum.size) as usize
                }));
            }
        }
        let mut relocations = Self::default();
        for [in_section, in_memory] in places {
            let addresses = sections.addresses("reloc.DATA", &in_section, &data)?;
            if sections.data_section[in_section].ends_with(b".rs\0") {
                relocations.source_names.insert(relocations.data.len());
            }
            relocations.data.push((in_memory, addresses));
        }
        for symbol in &sections.symbols {
            if let SymbolInfo::Func { index, name: Some(name), .. } = symbol
                && let Some(defined) = (*index as usize).checked_sub(sections.imported_functions)
            {
                let addresses =
                    sections.addresses("reloc.CODE", &sections.bodies[defined], &data)?;
                relocations.names.insert(*index as usize, name.to_string());
                relocations.functions.entry(name.to_string()).or_default().extend(addresses);
            }
        }
        Ok(relocations)
    }
}
