// Compares random load orders with a reference implementation that identifies forms by their keys.

import * as fc from "fast-check";
import { expect, it } from "vitest";
import { encodeLinkSubrecord, buildPlugin, buildRecord } from "../../../scripts/builder/index.js";
import { openListed } from "../load-order/support.js";

// Few values, so that forms collide: hard-coded, low, ordinary, and too large for a light plugin.
const fileFormIdArbitrary = fc
  .tuple(fc.constantFrom(0, 0, 1, 2, 3, 4, 0xfe, 0xff), fc.constantFrom(0x14, 0x7ff, 0x800, 0x801, 0x1800, 0xffffff))
  .map(([prefix, objectId]) => prefix * 2 ** 24 + objectId);
/** For each record type, a subrecord that holds one FormID. */
const LINK_FIELDS = { FLST: "LNAM", DIAL: "QNAM", ARMO: "RNAM", ARMA: "RNAM" };
const recordArbitrary = fc.record({
  type: fc.constantFrom("FLST", "FLST", "DIAL", "DIAL", "DIAL", "ARMO", "ARMA"),
  id: fileFormIdArbitrary,
  target: fileFormIdArbitrary,
  partial: fc.boolean(),
  deleted: fc.boolean(),
  compressed: fc.boolean(),
});
const pluginArbitrary = fc.record({
  light: fc.boolean(),
  masterPicks: fc.array(fc.nat(), { maxLength: 4 }),
  records: fc.array(recordArbitrary, { maxLength: 12 }),
});

function assignSlots(specs) {
  const counts = { full: 0, light: 0 };
  const plugins = [];
  for (const { light, masterPicks, records } of [{ light: false, masterPicks: [], records: [] }, ...specs]) {
    const types = records.map(({ type }) => type);
    plugins.push({
      name: plugins.length === 0 ? "Skyrim.esm" : `P${plugins.length}.esp`,
      light,
      slot: counts[light ? "light" : "full"]++,
      masters: [...new Set(masterPicks.map((pick) => plugins[pick % plugins.length]))],
      // A file stores its records sorted by top group.
      records: records.toSorted((a, b) => types.indexOf(a.type) - types.indexOf(b.type)),
    });
  }
  return plugins;
}

function resolveFormId(file, id) {
  const formatKey = (objectId, name) => `${objectId.toString(16).toUpperCase().padStart(6, "0")}:${name}`;
  if (id <= 0x7ff) return { formId: id, key: formatKey(id, "Skyrim.esm") };
  const owner = file.masters[Math.floor(id / 2 ** 24)] ?? file;
  const objectId = id % (owner.light ? 2 ** 12 : 2 ** 24);
  const base = owner.light ? 0xfe000000 + owner.slot * 2 ** 12 : owner.slot * 2 ** 24;
  return { formId: base + objectId, key: formatKey(objectId, owner.name) };
}

function loadForms(plugins) {
  const forms = new Map();
  const isArmor = (type) => type.startsWith("ARM");
  for (const file of plugins) {
    file.records.forEach(({ type, id, partial }, row) => {
      const { key } = resolveFormId(file, id);
      const version = `${file.name} ${row}`;
      const form = forms.get(key);
      const isPartial = partial && type === "DIAL";
      if (!form) {
        const isInjected = id >>> 24 < file.masters.length;
        if (!(isPartial && isInjected)) forms.set(key, { type, winner: version, versions: [version] });
      } else if (form.type === type || (isArmor(form.type) && isArmor(type))) {
        form.versions.push(version);
        if (!isPartial) form.winner = version;
      }
    });
  }
  return forms;
}

const buildFromSpec = ({ name, light, masters, records }) =>
  buildPlugin(
    name,
    records.map(({ type, id, target, ...flags }) =>
      buildRecord(type, id, [encodeLinkSubrecord(LINK_FIELDS[type], target)], flags),
    ),
    { light, masters: masters.map(({ name }) => name) },
  );
const formatVersion = (record) => record && `${record.plugin.name} ${record.row}`;

it("matches the reference implementation on fixups, winners, override chains and references", async () => {
  const property = fc.property(fc.array(pluginArbitrary, { minLength: 1, maxLength: 7 }), async (specs) => {
    const plugins = assignSlots(specs);
    const order = await openListed(plugins.map(buildFromSpec));
    const forms = loadForms(plugins);
    const links = plugins.flatMap((file) =>
      file.records.map(({ target }, row) => ({ from: `${file.name} ${row}`, to: resolveFormId(file, target).key })),
    );

    for (const file of plugins) {
      const loaded = order.plugin(file.name);
      const fileFormIds = [...file.records.map(({ id }) => id), ...file.records.map(({ target }) => target)];
      const expected = fileFormIds.map((id) => resolveFormId(file, id));
      const formIds = expected.map(({ formId }) => formId);
      expect([...loaded.fixUpAll(Uint32Array.from(fileFormIds))]).toEqual(formIds);
      expect(fileFormIds.map((id) => loaded.fixUp(id))).toEqual(formIds);
      expect([...loaded.ids]).toEqual(formIds.slice(0, file.records.length));

      for (const { formId, key } of expected) {
        expect({
          key: order.keyOf(formId),
          winner: formatVersion(order.get(key)),
          versions: order.versions(formId).map(formatVersion),
          referrers: (await order.referencesTo(key)).map(formatVersion),
        }).toEqual({
          key,
          winner: forms.get(key)?.winner,
          versions: forms.get(key)?.versions ?? [],
          referrers: links.filter(({ to }) => to === key).map(({ from }) => from),
        });
      }
    }
    const winners = Array.from(forms.values(), ({ winner }) => winner);
    expect(Array.from(order.records(), formatVersion).sort()).toEqual(winners.sort());
  });
  await fc.assert(property, { numRuns: 300 });
});
