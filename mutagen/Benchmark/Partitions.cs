using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;

namespace MutagenDriver.Benchmark;

/// <summary>Splits a plugin into lazy sequences that threads can read independently.</summary>
static class Partitions
{
    /// <summary>Every cell, with one partition for each sub-block and for each worldspace's persistent cell.</summary>
    public static IEnumerable<IEnumerable<ICellGetter>> SplitCells(ISkyrimModGetter mod)
    {
        foreach (var subBlock in mod.Cells.Records.SelectMany(block => block.SubBlocks))
            yield return Defer(() => subBlock.Cells);
        foreach (var worldspace in mod.Worldspaces)
        {
            if (worldspace.TopCell is { } topCell) yield return [topCell];
            foreach (var subBlock in worldspace.SubCells.SelectMany(block => block.Items))
                yield return Defer(() => subBlock.Items);
        }
    }

    /// <summary>Every record: the partitions of cells with their children, and one for each other top group.</summary>
    public static IEnumerable<IEnumerable<IMajorRecordGetter>> SplitRecords(ISkyrimModGetter mod) =>
    [
        .. SplitCells(mod).Select(cells => cells.SelectMany(ListCellRecords)),
        mod.Worldspaces,
        mod.DialogTopics.SelectMany(topic => topic.Responses.Prepend<IMajorRecordGetter>(topic)),
        .. FlatGroupGetters.Select(getGroup => Defer(() => getGroup(mod).Records)),
    ];

    /// <summary>The top groups whose records have no children.</summary>
    static readonly Func<ISkyrimModGetter, IGroupGetter>[] FlatGroupGetters =
    [
        .. typeof(ISkyrimModGetter)
            .GetProperties()
            .Where(property => property.PropertyType.IsAssignableTo(typeof(IGroupGetter)))
            .Where(property => property.Name is not (nameof(SkyrimMod.Worldspaces) or nameof(SkyrimMod.DialogTopics)))
            .Select(property => property.GetMethod!.CreateDelegate<Func<ISkyrimModGetter, IGroupGetter>>()),
    ];

    static IEnumerable<IMajorRecordGetter> ListCellRecords(ICellGetter cell)
    {
        yield return cell;
        if (cell.Landscape is { } landscape) yield return landscape;
        foreach (var navmesh in cell.NavigationMeshes) yield return navmesh;
        foreach (var placed in cell.Persistent) yield return placed;
        foreach (var placed in cell.Temporary) yield return placed;
    }

    /// <summary>Calls <paramref name="getItems"/> on the thread that enumerates the result.</summary>
    static IEnumerable<TItem> Defer<TItem>(Func<IEnumerable<TItem>> getItems)
    {
        foreach (var item in getItems()) yield return item;
    }
}
