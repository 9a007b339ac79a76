using System.Collections.Concurrent;
using Mutagen.Bethesda.Skyrim;

namespace MutagenDriver.Benchmark;

/// <param name="Plugins">The path of a plugins.txt with the plugins after Skyrim.esm, or null for none.</param>
/// <param name="Key">The form key that the workload looks up, if it has one.</param>
sealed record WorkloadInput(string Data, string? Plugins, string? Key, int ThreadCount)
{
    public string MasterPath => Path.Join(Data, "Skyrim.esm");

    public ISkyrimModDisposableGetter OpenMaster() => OpenOverlay(MasterPath);

    /// <summary>Calls <paramref name="read"/> with an overlay of each plugin, in load order.</summary>
    public Answer ReadLoadOrder(Func<ISkyrimModGetter[], Answer> read)
    {
        var lines = Plugins is null ? [] : File.ReadAllLines(Plugins);
        var modPaths = lines.Select(line => Path.Join(Data, line.TrimStart('*')));
        var mods = Map([MasterPath, .. modPaths], OpenOverlay);
        try
        {
            return read(mods);
        }
        finally
        {
            foreach (var mod in mods) mod.Dispose();
        }
    }

    /// <summary>Applies <paramref name="map"/> on <see cref="ThreadCount"/> threads, preserving order.</summary>
    public TResult[] Map<TItem, TResult>(TItem[] items, Func<TItem, TResult> map)
    {
        if (ThreadCount == 1) return Array.ConvertAll(items, item => map(item));
        var results = new TResult[items.Length];
        // Items differ in size by orders of magnitude, so a thread takes one at a time.
        var indices = Partitioner.Create(Enumerable.Range(0, items.Length), EnumerablePartitionerOptions.NoBuffering);
        var options = new ParallelOptions { MaxDegreeOfParallelism = ThreadCount };
        Parallel.ForEach(indices, options, index => results[index] = map(items[index]));
        return results;
    }

    /// <summary>Sums <paramref name="read"/> over all items. One thread reads each partition.</summary>
    public Answer Sum<TItem>(IEnumerable<IEnumerable<TItem>> partitions, Func<TItem, Answer> read)
    {
        var sums = Map([.. partitions], partition =>
        {
            var sum = new Answer();
            foreach (var item in partition) sum += read(item);
            return sum;
        });
        return sums.Aggregate(new Answer(), (left, right) => left + right);
    }

    static ISkyrimModDisposableGetter OpenOverlay(string path) =>
        SkyrimMod.CreateFromBinaryOverlay(path, SkyrimRelease.SkyrimSE);
}
