using System.Collections;
using System.Drawing;
using System.Text.Json;
using Loqui;
using Mutagen.Bethesda.Plugins;
using Mutagen.Bethesda.Plugins.Assets;
using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;
using Mutagen.Bethesda.Strings;
using Noggog;

namespace MutagenDriver.Oracle;

/// <summary>
/// Prints records as Mutagen reads them. An enumeration member is <c>{ "$name", "$number" }</c>, flags are an object of
/// the bits that are set, and bytes are an array of numbers.
/// </summary>
static class RecordDump
{
    /// <summary>Arguments: plugin paths. Prints one line for each: a JSON object of its records by FormKey.</summary>
    public static void Print(string[] paths)
    {
        using var output = Console.OpenStandardOutput();
        foreach (var path in paths)
        {
            // The release only selects the defaults. Each record's form version selects its layout.
            var records = SkyrimMod.CreateFromBinary(path, SkyrimRelease.SkyrimSE).EnumerateMajorRecords();
            JsonSerializer.Serialize(output, records.ToDictionary(record => record.FormKey.ToString(), ToJson), Options);
            output.WriteByte((byte)'\n');
        }
    }

    static readonly JsonSerializerOptions Options = new()
    {
        NumberHandling = System.Text.Json.Serialization.JsonNumberHandling.AllowNamedFloatingPointLiterals,
    };

    static object? ToJson(object? value) => value switch
    {
        null or string or bool or char => value,
        Enum member => ConvertEnum(member),
        _ when value.GetType().IsPrimitive => value,
        ConditionData data => ConvertConditionData(data),
        ILoquiObject => ConvertProperties(value),
        IFormLinkIdentifier link => link.FormKey.IsNull ? null : link.FormKey.ToString(),
        IAssetLinkGetter asset => asset.GivenPath,
        ITranslatedStringGetter text => text.String,
        RecordType type => type.Type.TrimEnd('\0'),
        Color color => new { Red = color.R, Green = color.G, Blue = color.B, Alpha = color.A },
        Percent percent => percent.Value,
        TimeOnly time => time.ToTimeSpan().TotalHours,
        IDictionary dictionary => ConvertDictionary(dictionary),
        _ when value.GetType().Name.StartsWith("GenderedItem") => ConvertProperties(value, "Male", "Female"),
        _ when value.GetType().Name.StartsWith("Array2d") => ConvertGrid(value),
        IEnumerable items => items.Cast<object>().Select(ToJson).ToList(),
        _ when value.GetType().Name is ['P', '2' or '3', ..] => ConvertProperties(value, "X", "Y", "Z"),
        _ => throw new NotSupportedException($"Cannot convert a {value.GetType()} to JSON."),
    };

    static Dictionary<string, object?> ConvertProperties(object value, params string[] names) =>
        FieldProperties.List(value.GetType())
            .Where(property => names.Length == 0 || names.Contains(property.Name))
            .ToDictionary(property => property.Name, property => ToJson(property.GetValue(value)));

    static Dictionary<string, object?> ConvertEnum(Enum member) =>
        FieldProperties.ListFlagBits(member.GetType()) is { } bits
            ? bits.Where(bit => (FieldProperties.ToBits(member) & bit.Mask) != 0).ToDictionary(bit => bit.Name, object? (_) => true)
            : new() { ["$name"] = member.ToString(), ["$number"] = Convert.ToInt64(member) };

    static object ConvertDictionary(IDictionary dictionary)
    {
        var keys = dictionary.Keys.Cast<object>();
        return keys.Any(key => key is Enum)
            ? keys.ToDictionary(key => key.ToString()!, key => ToJson(dictionary[key]))
            : keys.Select(key => new { Key = key, Value = ToJson(dictionary[key]) }).ToList();
    }

    static List<object?> ConvertGrid(dynamic grid)
    {
        int width = grid.Width, height = grid.Height;
        return [.. Enumerable.Range(0, width * height).Select(index => ToJson((object)grid[index % width, index / width]))];
    }

    /// <summary>Each function has its own class. This gives them all the same properties.</summary>
    static object ConvertConditionData(ConditionData data)
    {
        var parameters = (IConditionParametersGetter)data;
        object? ConvertParameter(object? parameter, string? text) => text ?? parameter switch
        {
            _ when parameter?.GetType().Name.StartsWith("FormLinkOrIndex") == true =>
                ToJson(((dynamic)parameter).UsesLink() ? ((dynamic)parameter).Link : ((dynamic)parameter).Index),
            _ => ToJson(parameter),
        };
        (object? Parameter1, object? Parameter2) ConvertParameters()
        {
            if (data is GetEventDataConditionData eventData)
                return ($"{eventData.Function}:{FormatEventMember((int)eventData.Member)}", ToJson(eventData.Record));
            // The class stands for the first parameter.
            if (data is AGetVATSValueConditionData) return (null, ToJson(data.GetType().GetProperty("Value")?.GetValue(data)));
            return (ConvertParameter(parameters.Parameter1, parameters.StringParameter1),
                ConvertParameter(parameters.Parameter2, parameters.StringParameter2));
        }
        var (parameter1, parameter2) = ConvertParameters();
        return new
        {
            Function = ToJson(((IConditionDataGetter)data).Function),
            Parameter1 = parameter1,
            Parameter2 = parameter2,
            RunOn = ToJson(data.RunOnType),
            Reference = data.RunOnType == Condition.RunOnType.Reference ? ToJson(data.Reference) : null,
            RunOnSelector = data.RunOnType switch
            {
                Condition.RunOnType.QuestAlias or Condition.RunOnType.PackageData => data.RunOnTypeIndex,
                Condition.RunOnType.EventData => FormatEventMember(data.RunOnTypeIndex & 0xffff),
                _ => (object?)null,
            },
        };
    }

    static string FormatEventMember(int code) => code == 0 ? "None" : $"{(char)(code & 0xff)}{(char)(code >> 8)}";
}
