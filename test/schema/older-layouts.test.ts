// Layouts that only Skyrim.esm has, and that Mutagen cannot write.

import { expect, it } from "vitest";
import { openPlugin } from "tes5";
import { buildPlugin, buildRecord, encodeFloat32, encodeSubrecord, encodeUint32 } from "../../scripts/builder/index.js";

const [LIGHT, SOUND, SECOND_SOUND, IMPACTS, PLACED_OBJECT, PROJECTILE] = [0x901, 0x902, 0x903, 0x904, 0x905, 0x906];
const [FORCE, DAMAGE, RADIUS, IMAGE_SPACE_RADIUS, VERTICAL_OFFSET] = [100, 25, 300, 600, 0.5];
const [FLAGS, SOUND_LEVEL] = [0x42, 1];

const COMMON_FIELDS = {
  light: "000901:Mod.esp",
  sound: "000902:Mod.esp",
  secondSound: "000903:Mod.esp",
  impacts: "000904:Mod.esp",
  force: FORCE,
  damage: DAMAGE,
  radius: RADIUS,
  imageSpaceRadius: IMAGE_SPACE_RADIUS,
  explosionFlags: ["worldOrientation", "ignoresImageSpaceSwap"],
  soundLevel: "normal",
};
const LATER_FIELDS = { ...COMMON_FIELDS, placedObject: "000905:Mod.esp", projectile: "000906:Mod.esp" };
const LATER_PREFIX = [
  encodeUint32(LIGHT, SOUND, SECOND_SOUND, IMPACTS, PLACED_OBJECT, PROJECTILE),
  encodeFloat32(FORCE, DAMAGE, RADIUS, IMAGE_SPACE_RADIUS),
];

it.each([
  {
    size: 40,
    data: [
      encodeFloat32(FORCE, DAMAGE, RADIUS),
      encodeUint32(LIGHT, SOUND, FLAGS),
      encodeFloat32(IMAGE_SPACE_RADIUS),
      encodeUint32(IMPACTS, SECOND_SOUND, SOUND_LEVEL),
    ],
    expected: COMMON_FIELDS,
  },
  { size: 44, data: new Uint8Array(44).fill(1), expected: { oldSettings: "01".repeat(44), explosionFlags: [] } },
  { size: 48, data: [LATER_PREFIX, encodeUint32(FLAGS, SOUND_LEVEL)], expected: LATER_FIELDS },
  {
    size: 52,
    data: [LATER_PREFIX, encodeFloat32(VERTICAL_OFFSET), encodeUint32(FLAGS, SOUND_LEVEL)],
    expected: { ...LATER_FIELDS, verticalOffsetMultiplier: VERTICAL_OFFSET },
  },
])("decodes an explosion whose DATA is $size bytes", async ({ data, expected }) => {
  const plugin = await openPlugin(
    buildPlugin("Mod.esp", [buildRecord("EXPL", 0xf00, [encodeSubrecord("DATA", data)])]),
  );
  const [explosion] = plugin.records("EXPL");
  expect(explosion.toJSON().fields).toEqual(expected);
  expect(explosion.undecoded).toEqual([]);
  expect((await plugin.readColumns("EXPL", ["force", "light", "soundLevel"])).toObjects()).toMatchObject([
    { force: explosion.force ?? null, soundLevel: explosion.soundLevel ?? null },
  ]);
});
