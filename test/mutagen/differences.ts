// The accepted differences from Mutagen. A pattern is a regular expression in which `*` is any text and `.` is a dot.
// It is tested against `TYPE.path`, with `:Function` appended for a parameter of a condition.

const matchAny = (...patterns: string[]) =>
  new RegExp(`^(${patterns.join("|").replaceAll(".", "\\.").replaceAll("*", ".*")})$`);

const toInt8 = (value: number) => (value << 24) >> 24;
const toInt16 = (value: number) => (value << 16) >> 16;
const toByte = (fraction: number) => Math.round(fraction * 255);

/** Converts Mutagen's value to ours. */
export const CONVERSIONS: readonly (readonly [path: RegExp, convert: (value: number) => number])[] = [
  // The signedness differs. Where xEdit's differs from ours, no real value reaches the sign bit.
  [
    matchAny(
      "RACE.SkillBoost*.Skill",
      "BPTD.Parts.ActorValue",
      "FURN.*.UsesSkill",
      "ECZN.(Rank|M*Level)",
      "LAND.VertexNormals.*",
      "PACK.ScheduleDayOfWeek",
      "PERK.*.RunOnTabIndex",
    ),
    toInt8,
  ],
  [matchAny("LAND.*.LayerNumber"), toInt16],
  [
    matchAny(
      "NPC_.Configuration.(BleedoutOverride|Calc*Level|Level.Level|SpeedMultiplier)",
      "LV*.Entries.Data.(Count|Level)",
      "QUST.*.Create",
    ),
    (value) => value & 0xffff,
  ],
  [
    matchAny(
      "*.(VendorLocation|Location).Radius",
      "ENCH.EnchantmentCost",
      "(ALCH|SCRL|ARMO|INGR|KEYM|MISC|APPA|SLGM).Value",
      "NPC_.FaceParts.*",
      "ADDN.NodeIndex",
      "SCEN.Actors.ID",
    ),
    (value) => value | 0,
  ],
  [
    matchAny(
      "*.Effects.Data.(Area|Duration)",
      "PACK.(DataInputVersion|*.BranchCount)",
      "QUST.*.StageIndex",
      "RACE.*.HeadParts.Number",
      "NAVM.*.EdgeLinks.Unknown",
    ),
    (value) => value >>> 0,
  ],
  [matchAny("PACK.Data.Value.Data"), (value) => (value % 1 ? value : value | 0)],

  // Mutagen converts units, and we give the stored number.
  [matchAny("CELL.WaterHeight"), Math.fround],
  [matchAny("LV*.ChanceNone"), (value) => Math.round(value * 100)],
  [
    matchAny(
      "WTHR.(WindSpeed|SunGlare|SunDamage|Precipitation*Fade*|ThunderLightning*|VisualEffect(Begin|End))",
      "SOPM.*.ReverbSendPercent",
      "REVB.*Percent",
    ),
    toByte,
  ],
  [matchAny("WTHR.Clouds.*Speed"), (value) => Math.round(value * 1270 + 127)],
  [matchAny("MOVT.Rotate*"), (degrees) => degrees / 57.2958],
  [matchAny("WRLD.ObjectBounds*"), (cellCount) => cellCount * 4096],
  [matchAny("REFR.Primitive.Bounds.*"), (size) => size / 2],
  [
    matchAny(
      "NPC_.TextureLighting.*",
      "REFR.Primitive.Color.*",
      "IMGS.Tint.Color.*",
      "IMAD.(Fade|Tint)Color.Color.*",
      "MATT.HavokDisplayColor.*",
      "MATO.SinglePassColor.*",
      "LENS.*.Tint.*",
    ),
    (byte) => byte / 255,
  ],
];

/** Our path by Mutagen's, for the fields of BODT, which Mutagen writes only for Legendary Edition. */
export const EXPLICIT_PAIRS = [
  ["BodyTemplate.Flags.ModulatesVoice", "bodyFlags.modulatesVoice"],
  ["BodyTemplate.Flags.NonPlayable", "bodyFlags.nonPlayable"],
] as const;

/** Mutagen's lists whose items are separate fields of ours. */
export const POSITIONAL_LISTS = matchAny("IDLE.RelatedIdles", "CPTH.RelatedPaths", "WTHR.CloudTextures");

/** Mutagen's fields that are not compared. */
export const ONLY_MUTAGEN = matchAny(
  // Padding, and data whose meaning Mutagen does not know.
  "(?!NPC_.Face|NAVM.Data.EdgeLinks|RACE.MovementTypes|REFR.Primitive|WATR.UnusedNoisemaps)*.(Unknown|Unused|Fluff)*",
  "(?!NPC_.TintLayers|REFR.Primitive|IMAD)*.Alpha",
  // Subrecords that Mutagen keeps as bytes, and names by signature.
  "(?!RACE.FaceFx|REFR.XCZ[CR])*.[A-Z][A-Z0-9]{3}s?",
  "REFR.DistantLodData",
  "WRLD.OffsetData",
  "NAVM.Data.NavmeshGrid",
  // Counts, hashes, versions and obsolete data, which have no field.
  "*(Model|BehaviorGraph|Aurora)(.Male|.Female)?.Data",
  "*.TextureFiles?Hashes",
  "*.VirtualMachineAdapter*.(Version|ObjectFormat|ExtraBindDataVersion)",
  "*.(DESTCount|NumberOfTintsInList|PerkConditionTabCount|CrcHash|QuestFormVersion|XnamMarker|Insignia)",
  "WEAP.Data.EmbeddedWeaponAV",
  "EFSH.SceneGraphEmitDepthLimit",
  "SNDR.(Type|String)",
  // Members of Mutagen's script objects that the file does not store.
  "*.(Properties.Objects|Aliases.Property).Flags",
  // Mutagen repeats the first parameter.
  "*.Parameter2:GetGraphVariable*",
  // Mutagen's layout differs from xEdit's, which we follow.
  "FSTS.*Footsteps2?",
  "PERK.Effects.Stage",
  "SCEN.*.PhaseFragments.Index",
  "LCTN.EnableParentReferences*.Grid.*",
  "NAVI.MapInfos.PreferredMergesFlag",
  "WTHR.Sounds.Type.*",
  "CELL.Grid.Flags",
  "(REFR.Action|ADDN.Flags|PACK.IdleAnimations.Type)",
  "*.Owner.VariableData",
  "BOOK.Teaches.RawContent",
  "(FACT|PACK).*.Target.(Type|Data)",
  // The same bytes, divided into other fields or numbered in another way.
  "CLMT.(Moons.*|PhaseLength)",
  "CPTH.ZoomMustHaveCameraShots",
  "DIAL.(Category|Subtype)",
  "FURN.Markers.(Enabled|DisabledEntryPoints.Type.*)",
  "GLOB.TypeChar",
  "IMGS.DepthOfField.(BlurRadius|Sky)",
  "NAVM.Data.Triangles.(Flags.*|CoverFlags|IsCover)",
  "PACK.Data.Value.(Type|Flags.Public)",
  "LAND.Layers.AlphaLayerData.*",
  "*.Parameter2:GetVATSValue",
  "GMST.RawData",
  "PERK.Effects.Modification",
  "QUST.Aliases.(Type|*.EventData)",
  "RACE.FaceFxPhonemes.*.Name",
  "SMEN.Type",
  "WTHR.(Clouds.Enabled|WindDirection*)",
  "ARMA.WeightSliderEnabled",
  "ACHR.IsIgnoredBySandbox2",
);

/** Our fields that may have values for which Mutagen has none. */
export const ONLY_OURS = matchAny(
  // Mutagen selects a class by these.
  "*.properties.type",
  "*.(topics|target|location|vendorLocation|layers|aliases|effects).kind",
  "(GLOB.valueType|PACK.inputs.inputType|PERK.effects.(argumentType|does.operation))",
  "(BOOK.bookFlags.teaches*|NPC_.actorFlags.levelsWithPlayer|REFR.rooms.roomFlags.*)",
  // Bits without a name, in bytes that Mutagen filled as unknown.
  "*Flags.\\d+",
  // Mutagen lacks these.
  "*.(slots.effects|landFlags.hasCollision)",
  "RACE.slotNames",
  "REFR.onlyParentsActivate",
  // The counterparts of the fields in `ONLY_MUTAGEN`.
  "(TACT|FLOR|FURN).(markerColor|activatorFlags).*",
  "*.(ownerRequirement|ignoredBySandbox)",
  "ADDN.nodeFlags.*",
  "ARMA.weightSlider.*",
  "AVIF.skillCategory",
  "BOOK.skill",
  "CELL.hiddenLand.*",
  "CLMT.moonsAndPhaseLength",
  "CPTH.pathFlags.shotsOptional",
  "DIAL.(category|subtype)",
  "DLVW.(category|topics|showAllText)",
  "FACT.vendorLocation.value",
  "FSTS.*ing",
  "FURN.(activeMarkers|markers.index)",
  "IMGS.(oldSettings|skyAndBlurRadius)",
  "LAND.layers.opacities",
  "LCTN.*.parentFlags.*",
  "MESG.icon",
  "NAVI.(deletedNavmeshes|navmeshes.(navmeshFlags.*|preferredShare))",
  "NAVM.(baseObjects|*Connectors|coverTriangles|searchCells|triangles)",
  "*.parameter[12]:GetVATSValue",
  "INFO.oldScriptLinks",
  "PACK.(idleFlags.*|inputs.(topic|location.value|target.value)|templateInputs.*)",
  "PERK.effects.does.stage",
  "QUST.aliases.eventMember",
  "RACE.*Head.morphs.feature",
  "REFR.(linkedOcclusionPlanes.*|rooms.isMaster|waterCurrents.*|currentVelocity.*|distantLod|actionFlags.*)",
  "REGN.*.landTexture",
  "SCEN.(behavior.*|*.phases.phase)",
  "SMEN.event",
  "SMQN.quests.resetsAfterADay",
  "TREE.(*Amplitude|*Frequency|leafFlexibility)",
  "WEAP.fireRate",
  "WRLD.cellOffsets",
  "WTHR.(cloudLayerCount|disabledCloudLayers|sounds.kind|windDirection*)",
);

/** Differences that only real plugins show, on either side. */
export const ONLY_IN_CORPUS = matchAny(
  // Bits that Mutagen does not name, and so never sets.
  "*.recordFlags.compressed",
  "(REFR|STAT).recordFlags.*",
  "*.(slots.slot\\d+|canEquip.\\d+|landFlags.autoCalculateNormals|packageFlags.wearSleepOutfit)",
  "(QUST.questFlags.(startsEnabled|repeatsConditions)|FURN.furnitureFlags.(sit|sleep))",
  "RACE.(BipedObjectNames.*|phonemeTargets)",
  // Mutagen merges a package's inputs with their labels.
  "PACK.Data.(Key|Value.Name)",
  // Mutagen has one property for the worldspace and the cell of a navmesh.
  "NAV[IM].(*.Parent.Parent(Cell)?|(navmeshes.)?cell)",
  // Mantella.esp sets the alias flag on a quest parameter, where the game ignores it.
  "INFO.*[pP]arameter1:GetQuestRunning",
);
