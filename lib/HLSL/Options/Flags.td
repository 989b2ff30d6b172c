//===- Flags.td - The flags of clang-f16-dxc ------------------------------===//

include "llvm/Option/OptParser.td"

// Clang has no option for these, so they reach the front end as they are.
def ForJob : OptionFlag;

class Switch<string Name, string Help> : Flag<["-", "/"], Name>, HelpText<Help>;
class Valued<string Name, string Value, string Help>
    : JoinedOrSeparate<["-", "/"], Name>, MetaVarName<Value>, HelpText<Help>;
class Suffixed<string Name, string Value, string Help>
    : Joined<["-", "/"], Name>, MetaVarName<Value>, HelpText<Help>;
class Shift<string Letter>
    : MultiArg<["-", "/"], "fvk-" # Letter # "-shift", 2>, MetaVarName<"<n> <space>">,
      HelpText<"Add n to the bindings of " # Letter # " registers in a space, or in 'all'">;
class Bound<string Name, string What>
    : MultiArg<["-", "/"], "fvk-bind-" # Name, 2>, MetaVarName<"<binding> <set>">,
      HelpText<"Where to bind " # What>;

def Help      : Flag<["-", "--", "/"], "help">, HelpText<"List the flags">;
def           : Flag<["-", "/"], "?">, Alias<Help>, Flags<[HelpHidden]>;
def Version   : Flag<["--"], "version">, HelpText<"Print the version">;
def PrintJob  : Flag<["-"], "###">, HelpText<"Only print the front end's command">;
def Mode      : Joined<["--"], "driver-mode=">;

def Profile      : Valued<"T", "<profile>", "Target profile: vs, hs, ds, gs, ps or cs, then _6_0 to _6_8; or lib_6_3 to lib_6_8">;
def Entry        : Valued<"E", "<name>", "Entry point; the default is main">;
def Define       : Valued<"D", "<macro>", "Define a macro">;
def Include      : Valued<"I", "<folder>", "Add a folder to the include path">;
def Object       : Valued<"Fo", "<file>", "Write the binary">;
def Preprocess   : Switch<"P", "Only preprocess">;
def Preprocessed : Valued<"Fi", "<file>", "Where -P writes; the default is the input with the extension .i">;
def ListDepends  : Switch<"M", "Only print the included files, as a make rule">;
def WriteDepends : Switch<"MD", "Compile, and write that rule to a .d file">;
def DependsFile  : Valued<"MF", "<file>", "Compile, and write that rule to <file>">;
def O0           : Switch<"O0", "The same as -Od">;
def              : Switch<"Od", "Do not optimise">, Alias<O0>;
def O1           : Switch<"O1", "The same as -O3">;
def O2           : Switch<"O2", "The same as -O3">;
def O3           : Switch<"O3", "Optimise, the default">;
def Native16Bit  : Switch<"enable-16bit-types", "Make half 16 bits wide; needs shader model 6.2">;
def ColumnMajor  : Switch<"Zpc", "Pack matrices by columns, the default">;
def RowMajor     : Switch<"Zpr", "Pack matrices by rows">;
def RootDefine   : Valued<"rootsig-define", "<macro>", "Take the root signature from a macro, if it is defined">;
def RootVersion  : Valued<"force-rootsig-ver", "<version>", "rootsig_1_0, or rootsig_1_1, the default">;
def              : Valued<"force_rootsig_ver", "<version>", "The same as -force-rootsig-ver">, Alias<RootVersion>;
def ShowIncludes : Switch<"H", "Print each file that is included">;
def              : Switch<"Vi", "The same as -H">, Alias<ShowIncludes>;
def WarningsFail : Switch<"WX", "Treat warnings as errors">;
def NoWarnings   : Switch<"no-warnings", "Show no warnings">;
def Warning      : Suffixed<"W", "<warning>", "Control a warning, as in Clang">;
def Diagnostics  : Suffixed<"fdiagnostics-format=", "<format>", "clang, msvc or vi">;
def NameWarnings : Switch<"fdiagnostics-show-option", "Name each warning's flag, the default">;
def BareWarnings : Switch<"fno-diagnostics-show-option", "Do not name it">;
def ErrorLimit   : Suffixed<"ferror-limit=", "<n>", "Stop after n errors">;
def SyntaxOnly   : Switch<"fsyntax-only", "Only check the source">;
def EmitLLVM     : Switch<"emit-llvm", "Write LLVM IR">;
def Frontend     : Valued<"Xclang", "<arg>", "Pass an argument to the front end">;

let Flags = [ForJob] in {
def Listing       : Valued<"Fc", "<file>", "Write the disassembly">;
def Header        : Valued<"Fh", "<file>", "Write the binary as an array in a C header">;
def Variable      : Valued<"Vn", "<name>", "Name the array of -Fh">;
def Year          : Valued<"HV", "<year>", "HLSL version: 2016, 2017, 2018, 2021 (the default) or 202x">;
def GuessStage    : Switch<"fguess-stage", "In a library, check main as the stage that it looks like">;
def Strict        : Switch<"Gis", "Treat all arithmetic as precise">;
def Denormals     : Valued<"denorm", "<mode>", "32-bit denormals: any (the default), preserve or ftz; needs shader model 6.2">;
def StripRoot     : Switch<"Qstrip_rootsignature", "Leave the root signature out">;
def StripReflect  : Switch<"Qstrip_reflect", "Leave the members of buffers out of a DXIL container">;
def Debug         : Switch<"Zi", "Write the source, and the line of each instruction">;
def               : Switch<"Zs", "The same as -Zi">, Alias<Debug>;
def EmbedDebug    : Switch<"Qembed_debug", "Keep that in the container, even with -Fd">;
def StripDebug    : Switch<"Qstrip_debug", "Leave it out of the container">;
def DebugFile     : Valued<"Fd", "<file>", "Write it to a file, or under its own name to a folder that ends in /">;
def HashSource    : Switch<"Zss", "Let the shader's hash cover its source">;
def HashBinary    : Switch<"Zsb", "Let it cover only the binary, the default">;
def ReflectFile   : Valued<"Fre", "<file>", "Write the reflection to a file">;
def PackTightly   : Switch<"pack-optimized", "Pack signatures tightly; both stages must then declare the same">;
def PackStably    : Switch<"pack-prefix-stable", "Pack them in order, the default">;
def               : Switch<"pack_optimized", "The same as -pack-optimized">, Alias<PackTightly>;
def               : Switch<"pack_prefix_stable", "The same as -pack-prefix-stable">, Alias<PackStably>;
def BindingSpace  : Valued<"auto-binding-space", "<n>", "The space or set of resources that name none">;
def SPIRV         : Switch<"spirv", "Write SPIR-V instead of DXIL">;
def TargetEnv     : Suffixed<"fspv-target-env=", "<env>", "vulkan1.0 (the default) to vulkan1.3, or universal1.5">;
def Extension     : Suffixed<"fspv-extension=", "<name>", "Prefer this extension where there is a choice">;
def EntryName     : Suffixed<"fspv-entrypoint-name=", "<name>", "Name the SPIR-V entry point">;
def ShiftB        : Shift<"b">;
def ShiftT        : Shift<"t">;
def ShiftS        : Shift<"s">;
def ShiftU        : Shift<"u">;
def DirectXLayout : Switch<"fvk-use-dx-layout", "Lay Vulkan's buffers out as Direct3D does">;
def OpenGLLayout  : Switch<"fvk-use-gl-layout", "Lay Vulkan's buffers out as std140 and std430">;
def ScalarLayout  : Switch<"fvk-use-scalar-layout", "Lay Vulkan's buffers out with scalar alignment">;
def InvertY       : Switch<"fvk-invert-y", "Negate the y of SV_Position before it is rasterised">;
def PositionW     : Switch<"fvk-use-dx-position-w", "Give a pixel's SV_Position w, not its reciprocal">;
def BaseVertex    : Switch<"fvk-support-nonzero-base-vertex", "Count SV_VertexID from the draw's first vertex">;
def BaseInstance  : Switch<"fvk-support-nonzero-base-instance", "Count SV_InstanceID from the draw's first instance">;
def LocationOrder : Suffixed<"fvk-stage-io-order=", "<order>", "Number locations in the order decl (the default) or alpha">;
def Reflect       : Switch<"fspv-reflect", "Decorate with semantics, counters and the names of types">;
def BindGlobals   : Bound<"globals", "$Globals">;
def BindResources : Bound<"resource-heap", "ResourceDescriptorHeap">;
def BindSamplers  : Bound<"sampler-heap", "SamplerDescriptorHeap">;
def BindCounters  : Bound<"counter-heap", "the counters of ResourceDescriptorHeap">;
}

def : Switch<"nologo", "No effect">;
def : Switch<"Ges", "No effect: legacy syntax is always refused">;
def : Switch<"Vd", "No effect">;
def : Switch<"all-resources-bound", "No effect">;
def : Switch<"all_resources_bound", "No effect">;
def : Switch<"Gfa", "No effect">;
def : Switch<"Gfp", "No effect">;
def : Switch<"Qsource_in_debug_module", "No effect: that is where the source is">;
def : Switch<"Qunused-arguments", "No effect">;
def : Switch<"Qstrip_priv", "No effect: there is no private data">;
