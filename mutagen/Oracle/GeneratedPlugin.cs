using Mutagen.Bethesda;
using Mutagen.Bethesda.Plugins;
using Mutagen.Bethesda.Plugins.Binary.Parameters;
using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;

namespace MutagenDriver.Oracle;

/// <summary>Writes a plugin that has records of every type, with every field set.</summary>
static class GeneratedPlugin
{
    /// <summary>Arguments: the output path, a <see cref="SkyrimRelease"/>, and the record count per class.</summary>
    public static void Write(string[] arguments)
    {
        var (path, release, recordCount) = (arguments[0], Enum.Parse<SkyrimRelease>(arguments[1]), int.Parse(arguments[2]));
        var mod = new SkyrimMod(ModKey.FromFileName(Path.GetFileName(path)), release);
        var filler = new RecordFiller(ModKey.FromFileName("Master.esm"), mod.Npcs.AddNew().FormKey, mod.Factions.AddNew().FormKey);
        var cells = new CellSubBlock { GroupType = GroupTypeEnum.InteriorCellSubBlock };
        mod.Cells.Add(new CellBlock { GroupType = GroupTypeEnum.InteriorCellBlock, SubBlocks = [cells] });
        var parentCell = new Cell(mod);
        cells.Cells.Add(parentCell);
        var parentTopic = mod.DialogTopics.AddNew();

        // The game does not use HAIR records.
        foreach (var type in RecordFiller.ListConcreteTypes(typeof(SkyrimMajorRecord)).Except([typeof(Hair)]))
        {
            for (var count = 0; count < recordCount; count++)
            {
                switch (filler.Fill(System.Activator.CreateInstance(type, mod.GetNextFormKey(), release)!))
                {
                    case Cell cell: cells.Cells.Add(cell); break;
                    case Landscape landscape: cells.Cells.Add(new Cell(mod) { Landscape = landscape }); break;
                    case NavigationMesh navmesh: parentCell.NavigationMeshes.Add(navmesh); break;
                    case IPlaced placed: parentCell.Temporary.Add(placed); break;
                    case DialogResponses line: parentTopic.Responses.Add(line); break;
                    case IMajorRecord record: FindGroup(mod, type).AddUntyped(record); break;
                }
            }
        }
        mod.WriteToBinary(path, new BinaryWriteParameters { MastersListOrdering = MastersListOrderingOption.NoCheck });
    }

    static IGroup FindGroup(SkyrimMod mod, Type recordType) =>
        (IGroup)typeof(SkyrimMod).GetProperties()
            .Single(group => group.PropertyType.GenericTypeArguments is [var item] && item.IsClass && recordType.IsAssignableTo(item))
            .GetValue(mod)!;
}
