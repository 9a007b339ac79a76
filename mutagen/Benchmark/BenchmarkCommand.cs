using System.Diagnostics;
using System.Text.Json;

namespace MutagenDriver.Benchmark;

/// <summary>Times workloads: <c>benchmark REQUEST...</c>. Prints a sample for each, as one line of JSON.</summary>
static class BenchmarkCommand
{
    /// <param name="ThreadCounts">The cold call uses the first. The warm calls use each in turn.</param>
    /// <param name="WarmMs">The minimum total duration of the warm calls.</param>
    sealed record Request(string Workload, WorkloadInput Input, int[] ThreadCounts, double WarmMs);

    public static void Run(string[] arguments)
    {
        foreach (var json in arguments) Measure(JsonSerializer.Deserialize<Request>(json, JsonSerializerOptions.Web)!);
    }

    static void Measure(Request request)
    {
        var threadCounts = request.ThreadCounts;

        (double Ms, Answer Answer) TimeCall(int threadCount)
        {
            var startedAt = Stopwatch.GetTimestamp();
            var result = Workloads.Run(request.Workload, request.Input with { ThreadCount = threadCount });
            return (Stopwatch.GetElapsedTime(startedAt).TotalMilliseconds, result);
        }

        var (coldMs, answer) = TimeCall(threadCounts[0]);
        var peakMb = Process.GetCurrentProcess().PeakWorkingSet64 / 1e6;

        var warmTimes = new List<double>();
        while (warmTimes.Count < threadCounts.Length || warmTimes.Sum() < request.WarmMs)
        {
            var (ms, warmAnswer) = TimeCall(threadCounts[warmTimes.Count % threadCounts.Length]);
            if (warmAnswer != answer) throw new InvalidOperationException($"Expected {answer}, got {warmAnswer}.");
            warmTimes.Add(ms);
        }
        var sample = new { coldMs, warmMs = warmTimes.Min(), peakMb, answer };
        Console.WriteLine(JsonSerializer.Serialize(sample, JsonSerializerOptions.Web));
    }
}
