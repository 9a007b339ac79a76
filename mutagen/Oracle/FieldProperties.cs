using System.Collections.Concurrent;
using System.Reflection;
using System.Text.RegularExpressions;
using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;

namespace MutagenDriver.Oracle;

/// <summary>Selects the properties of Mutagen's classes that hold the data of one record.</summary>
static partial class FieldProperties
{
    static readonly ConcurrentDictionary<Type, PropertyInfo[]> PropertiesByType = new();

    /// <summary>Header and group data, layout switches, and properties that repeat another property.</summary>
    [GeneratedRegex(
        """
        ^(FormKey|VersionControl|FormVersion|Version2|IsCompressed|IsDeleted|MajorRecordFlagsRaw|SkyrimMajorRecordFlags
        |\w*Timestamp|\w*UnknownGroupData|SubCells\w*
        |Versioning|\w*DataTypeState|ExportingExtraNam2|ForceNames|ActsLike44
        |TitleString|AssociationKey|RawFloat|SettingType|\w+Unused\w+Parameter)$
        """,
        RegexOptions.IgnorePatternWhitespace)]
    private static partial Regex ExcludedName { get; }

    /// <summary>Returns the properties in name order, so that generated values do not depend on reflection's order.</summary>
    public static PropertyInfo[] List(Type type) =>
        PropertiesByType.GetOrAdd(type, _ =>
        [
            .. type.GetProperties(BindingFlags.Public | BindingFlags.Instance)
                .Where(property => property.GetIndexParameters().Length == 0)
                .Where(property => !ExcludedName.IsMatch(property.Name) && !HoldsChildRecords(property.PropertyType))
                .DistinctBy(property => property.Name)
                .OrderBy(property => property.Name, StringComparer.Ordinal),
        ]);

    static bool HoldsChildRecords(Type type) =>
        type.IsAssignableTo(typeof(IMajorRecordGetter)) || type.IsAssignableTo(typeof(IEnumerable<IMajorRecordGetter>));

    /// <summary>Returns the members of a flags enumeration that are single bits, or null for another enumeration.</summary>
    public static (string Name, long Mask)[]? ListFlagBits(Type enumType) =>
        enumType.IsDefined(typeof(FlagsAttribute))
            ?
            [
                .. Enum.GetNames(enumType)
                    .Select(name => (Name: name, Mask: ToBits((Enum)Enum.Parse(enumType, name))))
                    .Where(bit => long.IsPow2(bit.Mask))
                    .DistinctBy(bit => bit.Mask),
            ]
            : null;

    public static long ToBits(Enum flags) =>
        flags.GetTypeCode() == TypeCode.Int32 ? (uint)Convert.ToInt32(flags) : Convert.ToInt64(flags);
}
