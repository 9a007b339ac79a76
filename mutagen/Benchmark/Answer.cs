namespace MutagenDriver.Benchmark;

/// <summary>
/// A record count and a sum, modulo 2^32, of the values that were read. Neither depends on the order of the records.
/// bench/workloads/answer.ts computes the same.
/// </summary>
readonly record struct Answer(int RecordCount, uint Checksum)
{
    public static Answer operator +(Answer left, Answer right) =>
        new(left.RecordCount + right.RecordCount, left.Checksum + right.Checksum);

    public static uint HashText(string? text) => string.IsNullOrEmpty(text) ? 0 : (uint)(text.Length * text[^1]);
}
