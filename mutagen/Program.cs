// Runs Mutagen as a benchmark peer and as a test oracle. scripts/mutagen.ts builds and starts this program.

using Mutagen.Bethesda.Skyrim;

// Each subcommand receives the arguments that follow its name, and writes its result to standard output.
var subcommands = new Dictionary<string, Action<string[]>>
{
    ["benchmark"] = MutagenDriver.Benchmark.BenchmarkCommand.Run,
    ["dump"] = MutagenDriver.Oracle.RecordDump.Print,
    ["generate"] = MutagenDriver.Oracle.GeneratedPlugin.Write,
    ["version"] = _ => Console.WriteLine(typeof(SkyrimMod).Assembly.GetName().Version!.ToString(3)),
};

if (args is not [var name, .. var arguments] || !subcommands.TryGetValue(name, out var runSubcommand))
{
    Console.Error.WriteLine($"Expected a subcommand: {string.Join(", ", subcommands.Keys)}.");
    return 2;
}
runSubcommand(arguments);
return 0;
