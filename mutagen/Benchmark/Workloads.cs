using Mutagen.Bethesda.Plugins;
using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;

namespace MutagenDriver.Benchmark;

/// <summary>Mutagen's side of the workloads in bench/workloads. Every call opens the files again.</summary>
static class Workloads
{
    const int RecordsPerPartition = 256;

    public static Answer Run(string workload, WorkloadInput input) => workload switch
    {
        "form-ids" => ReadFormIds(input),
        "winners" => FindWinners(input),
        "links" => FindReferrers(input),
        "editor-ids" => ReadEditorIds(input),
        "fields" => ImportAllFields(input),
        "copied-fields" => CopyAllFields(input),
        "placements" => ReadPlacements(input),
        "one-npc" => ReadOneNpc(input),
        "lines" => ReadLines(input),
        "npcs" => ReadWinningNpcs(input),
        _ => throw new ArgumentException($"Unknown workload \"{workload}\".", nameof(workload)),
    };

    static Answer ReadFormIds(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        return input.Sum(Partitions.SplitRecords(mod), record => new(1, record.FormKey.ID));
    }

    static Answer ReadEditorIds(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        return input.Sum(Partitions.SplitRecords(mod), record => new(1, Answer.HashText(record.EditorID)));
    }

    /// <summary>Sums the load order position of each form's winner.</summary>
    static Answer FindWinners(WorkloadInput input) => input.ReadLoadOrder(mods =>
    {
        FormKey[] ListKeys(IEnumerable<IMajorRecordGetter> records) => [.. records.Select(record => record.FormKey)];
        // Only the master is large enough to split.
        var masterKeys = input.Map([.. Partitions.SplitRecords(mods[0])], ListKeys);
        var modKeys = input.Map(mods[1..], mod => ListKeys(mod.EnumerateMajorRecords()));

        var winners = new Dictionary<FormKey, int>(masterKeys.Concat(modKeys).Sum(keys => keys.Length));
        foreach (var keys in masterKeys)
            foreach (var key in keys) winners[key] = 0;
        foreach (var (index, keys) in modKeys.Index())
            foreach (var key in keys) winners[key] = index + 1;
        return new(winners.Count, (uint)winners.Values.Sum(position => (long)position));
    });

    /// <summary>Enumerates every link, and sums the object IDs of the records that link to the input's key.</summary>
    static Answer FindReferrers(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        var target = FormKey.Factory(input.Key);
        return input.Sum(Partitions.SplitRecords(mod), record =>
        {
            var isReferrer = false;
            foreach (var link in record.EnumerateFormLinks(iterateNestedRecords: false))
                isReferrer |= link.FormKey == target;
            return isReferrer ? new(1, record.FormKey.ID) : default;
        });
    }

    static Answer ImportAllFields(WorkloadInput input)
    {
        var mod = SkyrimMod.CreateFromBinary(input.MasterPath, SkyrimRelease.SkyrimSE);
        return input.Sum(Partitions.SplitRecords(mod), record => new(1, Answer.HashText(record.EditorID)));
    }

    /// <summary>Unlike the import, this can use several threads, and it discards each copy.</summary>
    static Answer CopyAllFields(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        // The partitions list the children separately, so the copies of their parents exclude them.
        var cellMask = new Cell.TranslationMask(defaultOn: true)
        {
            Landscape = false,
            NavigationMeshes = false,
            Persistent = false,
            Temporary = false,
        };
        var worldspaceMask = new Worldspace.TranslationMask(defaultOn: true) { TopCell = false, SubCells = false };
        var topicMask = new DialogTopic.TranslationMask(defaultOn: true) { Responses = false };
        IMajorRecordGetter CopyRecord(IMajorRecordGetter record) => record switch
        {
            ICellGetter cell => cell.DeepCopy(cellMask),
            IWorldspaceGetter worldspace => worldspace.DeepCopy(worldspaceMask),
            IDialogTopicGetter topic => topic.DeepCopy(topicMask),
            _ => record.DeepCopy(),
        };
        return input.Sum(Partitions.SplitRecords(mod), record => new(1, Answer.HashText(CopyRecord(record).EditorID)));
    }

    static Answer ReadPlacements(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        static Answer SumPlacements(IReadOnlyList<IPlacedGetter> records)
        {
            var sum = new Answer();
            foreach (var record in records)
            {
                if (record is not IPlacedObjectGetter placed) continue;
                var position = placed.Placement?.Position ?? default;
                var coordinateSum = (int)position.X + (int)position.Y + (int)position.Z;
                sum += new Answer(1, placed.Base.FormKey.ID + (uint)coordinateSum);
            }
            return sum;
        }
        var partitions = Partitions.SplitCells(mod);
        return input.Sum(partitions, cell => SumPlacements(cell.Persistent) + SumPlacements(cell.Temporary));
    }

    static Answer ReadLines(WorkloadInput input)
    {
        using var mod = input.OpenMaster();
        var partitions = mod.DialogTopics.Chunk(RecordsPerPartition);
        return input.Sum(partitions.Select(topics => topics.SelectMany(topic => topic.Responses)), line =>
        {
            uint checksum = 0;
            foreach (var response in line.Responses) checksum += Answer.HashText(response.Text.String);
            foreach (var condition in line.Conditions) checksum += (uint)condition.Data.Function;
            return new(1, checksum);
        });
    }

    static Answer ReadOneNpc(WorkloadInput input) => input.ReadLoadOrder(mods =>
    {
        var key = FormKey.Factory(input.Key);
        return ReadNpc(mods.Last(mod => mod.Npcs.ContainsKey(key)).Npcs[key]);
    });

    /// <summary>Finds the winners by key first, so that no overridden version is inflated.</summary>
    static Answer ReadWinningNpcs(WorkloadInput input) => input.ReadLoadOrder(mods =>
    {
        var winningGroups = new Dictionary<FormKey, ISkyrimGroupGetter<INpcGetter>>();
        foreach (var group in input.Map(mods, mod => mod.Npcs))
            foreach (var key in group.FormKeys) winningGroups[key] = group;
        return input.Sum(winningGroups.Chunk(RecordsPerPartition), winner => ReadNpc(winner.Value[winner.Key]));
    });

    static Answer ReadNpc(INpcGetter npc)
    {
        var checksum = Answer.HashText(npc.EditorID) + Answer.HashText(npc.Name?.String) + npc.Race.FormKey.ID;
        foreach (var membership in npc.Factions) checksum += membership.Faction.FormKey.ID;
        return new(1, checksum);
    }
}
