using System.Reflection;
using Mutagen.Bethesda.Plugins;
using Mutagen.Bethesda;
using Mutagen.Bethesda.Skyrim;
using Noggog;

namespace MutagenDriver.Oracle;

// The rules of the format that Mutagen's types do not express.
sealed partial class RecordFiller
{
    static readonly Type[] UnwritableTypes =
        [typeof(APackageData), typeof(UnknownConditionData), typeof(GetVATSValueUnknownConditionData)];

    /// <summary>Returns the size of a subrecord that Mutagen keeps as bytes.</summary>
    static int GetByteLength(PropertyInfo property) => $"{property.DeclaringType!.Name}.{property.Name}" switch
    {
        "APlacedTrap.IgnoredBySandbox" => 0,
        "DialogView.DNAM" or "Package.XnamMarker" => 1,
        "Flora.FNAM" => 2,
        "DialogResponses.DATA" => 8,
        "PlacedObject.XCVL" or "PlacedObject.DistantLodData" or "Water.GNAM" => 12,
        "PlacedObject.XORD" or "Scene.VNAM" => 16,
        _ => 4,
    };

    static IEnumerable<Type> ListSubclasses(Type type) =>
        type.IsAbstract || type == typeof(ScriptProperty) || type == typeof(BaseLayer) || type == typeof(APackageData)
            ? ListConcreteTypes(type).Except(UnwritableTypes)
            : [type];

    void ApplyConstraints(object target)
    {
        switch (target)
        {
            case AVirtualMachineAdapter adapter:
                (adapter.Version, adapter.ObjectFormat) = (5, (ushort)random.Next(1, 3));
                foreach (var alias in (adapter as QuestAdapter)?.Aliases ?? [])
                    (alias.Version, alias.ObjectFormat) = (adapter.Version, adapter.ObjectFormat);
                break;
            // In xEdit's definitions, a leveled spell has no COED.
            case LeveledSpellEntry entry:
                entry.ExtraData = null;
                break;
            // Mutagen reads only the last PDTO of an event or a patrol stop.
            case PackageEvent { Topics: var topics }:
                topics.RemoveRange(1, topics.Count - 1);
                break;
            case Patrol { Topics: var topics }:
                topics.RemoveRange(1, topics.Count - 1);
                break;
            case PackageBranch branch:
                branch.FlagsOverrideUnused = null;
                break;
            case NpcOwner owner:
                owner.Npc.SetTo(ownerNpc);
                break;
            case FactionOwner owner:
                owner.Faction.SetTo(ownerFaction);
                break;
            // Mutagen applies these two flags to every link, and the game only to references and packages.
            case ConditionData data:
                data.UseAliases = data.UsePackageData = false;
                if (data.RunOnType == Condition.RunOnType.EventData) data.RunOnTypeIndex = 'R' | '1' << 8;
                break;
            // One search cell, with one triangle.
            case NavigationMeshData data:
                (data.NavmeshGridDivisor, data.NavmeshGrid) = (1, new byte[] { 1, 0, 0, 0, 1, 0 });
                break;
            case ImageSpaceDepthOfField depthOfField:
                depthOfField.BlurRadius %= 8;
                break;
            // Mutagen cannot read back the icons that it writes here.
            case RegionData data:
                data.Icons = null;
                break;
            case Weather weather:
                weather.WindDirection /= 360;
                weather.WindDirectionRange /= 180;
                weather.TransDelta /= 4;
                foreach (var layer in weather.Clouds) (layer.XSpeed, layer.YSpeed) = (layer.XSpeed / 10, layer.YSpeed / 10);
                break;
            case Race race:
                race.MovementTypeNames.SetTo([CreateText(4), CreateText(4)]);
                break;
        }
    }
}
