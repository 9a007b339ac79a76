using System.Collections;
using System.Drawing;
using System.Reflection;
using Loqui;
using Mutagen.Bethesda.Plugins;
using Mutagen.Bethesda.Plugins.Assets;
using Mutagen.Bethesda.Plugins.Records;
using Mutagen.Bethesda.Skyrim;
using Mutagen.Bethesda.Strings;
using Noggog;

namespace MutagenDriver.Oracle;

/// <summary>Sets every field of a record to a pseudorandom value. The values are the same in every run.</summary>
sealed partial class RecordFiller(ModKey master, FormKey ownerNpc, FormKey ownerFaction)
{
    const int MaxListLength = 2;

    readonly Random random = new(1);

    /// <summary>For each enumeration and abstract class, its options in shuffled order, and the number of draws.</summary>
    readonly Dictionary<Type, (object[] Options, int DrawCount)> choices = [];

    public static IEnumerable<Type> ListConcreteTypes(Type baseType) =>
        typeof(SkyrimMod).Assembly.GetExportedTypes()
            .Where(type => type.IsAssignableTo(baseType) && !type.IsAbstract)
            .OrderBy(type => type.Name, StringComparer.Ordinal);

    public T Fill<T>(T target) where T : notnull
    {
        foreach (var property in FieldProperties.List(target.GetType()))
        {
            var current = property.GetValue(target);
            if (current is IDictionary dictionary) FillDictionary(dictionary, property);
            else if (property.CanWrite) property.SetValue(target, CreateValue(property.PropertyType, property, target, current));
        }
        ApplyConstraints(target);
        return target;
    }

    /// <summary>Creates a value of <paramref name="type"/> for <paramref name="property"/>, or for an item of it.</summary>
    object CreateValue(Type type, PropertyInfo property, object owner, object? current = null)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type.IsEnum) return CreateEnum(type);
        if (CreateScalar(type) is { } scalar) return scalar;
        if (type == typeof(MemorySlice<byte>))
            return CreateBytes(current is MemorySlice<byte> { Length: > 0 } bytes ? bytes.Length : GetByteLength(property));
        if (type.IsValueType) return CreatePoint(type);
        if (type.IsAssignableTo(typeof(ILoquiObject)))
            return Fill(CreateInstance((Type)Draw(type, () => ListSubclasses(type))));

        var itemType = type.GetElementType() ?? type.GenericTypeArguments[0];
        object CreateItem() => CreateValue(itemType, property, owner);
        object Construct(Type definition, params object[] arguments) =>
            System.Activator.CreateInstance(definition.MakeGenericType(itemType), arguments)!;

        if (current is Array array)
        {
            for (var index = 0; index < array.Length; index++) array.SetValue(CreateItem(), index);
            return array;
        }
        switch (type.Name.Split('`')[0])
        {
            case "IFormLink" or "IFormLinkGetter":
                return Construct(typeof(FormLink<>), CreateFormKey());
            case "IFormLinkNullable" or "IFormLinkNullableGetter":
                return Construct(typeof(FormLinkNullable<>), CreateFormKey());
            case "IFormLinkOrIndex":
                ((dynamic)current!).Link.SetTo(CreateFormKey());
                return current;
            case "AssetLink" or "IAssetLink" or "IAssetLinkGetter":
                return Construct(typeof(AssetLink<>), CreateText());
            case "IGenderedItem":
                return Construct(typeof(GenderedItem<>), CreateItem(), CreateItem());
            case "IArray2d":
                var side = property.DeclaringType == typeof(CellMaxHeightData) ? 32 : 33;
                dynamic grid = Construct(typeof(Array2d<>), side, side, CreateItem());
                for (var index = 0; index < side * side; index++) grid[index % side, index / side] = (dynamic)CreateItem();
                return grid;
            case "SliceList":
                return new SliceList<byte> { CreateBytes(GetByteLength(property)) };
            case "ExtendedList":
                var list = (IList)Construct(typeof(ExtendedList<>));
                for (var count = random.Next(1, MaxListLength + 1); count > 0; count--) list.Add(CreateItem());
                return list;
            default:
                throw new NotSupportedException($"Cannot create a {type} for {owner.GetType().Name}.{property.Name}.");
        }
    }

    static object CreateInstance(Type type)
    {
        var constructor = type.GetConstructors().MinBy(candidate => candidate.GetParameters().Length)!;
        return constructor.Invoke(new object?[constructor.GetParameters().Length]);
    }

    object? CreateScalar(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean => random.Next(2) == 1,
        TypeCode.Byte => (byte)random.Next(),
        TypeCode.SByte => (sbyte)random.Next(),
        TypeCode.Int16 => (short)random.Next(),
        TypeCode.UInt16 => (ushort)random.Next(),
        TypeCode.Int32 => (int)random.NextInt64(),
        TypeCode.UInt32 => (uint)random.NextInt64(),
        TypeCode.Int64 => random.NextInt64(),
        // Mutagen stores some floats as fractions of a byte.
        TypeCode.Single => random.NextSingle(),
        TypeCode.Char => 'x',
        TypeCode.String => CreateText(),
        _ when type == typeof(TranslatedString) => new TranslatedString(Language.English, CreateText()),
        _ when type == typeof(RecordType) => new RecordType(CreateText(4).ToUpperInvariant()),
        _ when type == typeof(Color) => Color.FromArgb((int)random.NextInt64()),
        _ when type == typeof(Percent) => new Percent(random.NextDouble()),
        _ when type == typeof(TimeOnly) => new TimeOnly(random.Next(24), random.Next(6) * 10),
        _ => null,
    };

    string CreateText(int? length = null) => random.GetString("abcdefghijklmnopqrstuvwxyz", length ?? random.Next(5, 12));

    FormKey CreateFormKey() => new(master, (uint)random.Next(0x800, 0x1000000));

    MemorySlice<byte> CreateBytes(int length)
    {
        var bytes = new byte[length];
        random.NextBytes(bytes);
        return bytes;
    }

    object CreatePoint(Type type)
    {
        var constructor = type.GetConstructors().MaxBy(candidate => candidate.GetParameters().Length)!;
        return constructor.Invoke([.. constructor.GetParameters().Select(parameter => CreateScalar(parameter.ParameterType))]);
    }

    object CreateEnum(Type type) =>
        FieldProperties.ListFlagBits(type) is { } bits
            ? Enum.ToObject(type, bits.Where(_ => random.Next(2) == 1).Sum(bit => bit.Mask))
            : Draw(type, () => Enum.GetValues(type).Cast<object>());

    void FillDictionary(IDictionary dictionary, PropertyInfo property)
    {
        var (keyType, valueType) = (property.PropertyType.GenericTypeArguments[0], property.PropertyType.GenericTypeArguments[1]);
        Array keys = keyType.IsEnum ? Enum.GetValues(keyType) : new sbyte[] { 1, 3, 8 };
        foreach (var key in keys)
            if (Convert.ToInt32(key) >= 0) dictionary[key] = CreateValue(valueType, property, dictionary);
    }

    /// <summary>Returns every option once before it repeats one.</summary>
    object Draw(Type type, Func<IEnumerable<object>> listOptions)
    {
        var (options, drawCount) = choices.TryGetValue(type, out var choice) ? choice : ([.. listOptions()], 0);
        choices[type] = (options, drawCount + 1);
        if (drawCount == 0) random.Shuffle(options);
        return drawCount < options.Length ? options[drawCount] : options[random.Next(options.Length)];
    }
}
