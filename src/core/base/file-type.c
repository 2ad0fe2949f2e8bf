#include "base/file-type.h"

#include <stdio.h>

/* No signature reaches further into a file. */
#define HEAD_SIZE 512

#define BY_BLENDER                                                                                 \
    N_("Import it into Blender from blender.org, and choose File > Export > glTF 2.0.")
#define BY_ASSIMP N_("Convert it with `assimp export FILE model.glb`.")
#define BY_ITS_PROGRAM N_("Open it in that program, and export it as glTF, FBX or OBJ.")
#define BY_FREECAD N_("Open it in FreeCAD, and export it as glTF.")

/* Of those whose signature matches, the first counts. A signature must be too long for a binary
 * file of poses to start with it by chance. */
// clang-format off
static const LqFileType types[] = {
    {LQ_FILE_KIND_MODEL, N_("a model"), "glb gltf obj fbx ply stl dae", "glTF|Kaydara FBX|ply\\r?\\n"},

    {LQ_FILE_KIND_UNREAD_MODEL, N_("a USD scene"), "usd usda usdc usdz",
     "#usda |PXR-USDC|PK\\x03\\x04.{26}[ -~]+\\.usd", BY_BLENDER},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("an Alembic cache"), "abc", "Ogawa", BY_BLENDER},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a Blender file"), "blend blend1", "BLENDER[-_0-9]",
     N_("Open it in Blender, and choose File > Export > glTF 2.0.")},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a 3DS model"), "3ds", "MM.{4}\\x02\\x00\\x0a\\x00", BY_ASSIMP},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a 3MF model"), "3mf", NULL, BY_ASSIMP},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("an OFF mesh"), "off", "C?OFF\\r?\\n", BY_ASSIMP},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a DirectX model"), "x", "xof 0", BY_ASSIMP},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a LightWave object"), "lwo", "FORM.{4}LWO", BY_ASSIMP},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a VRML or X3D scene"), "wrl vrml x3d x3dv", "#VRML|#X3D",
     N_("Open it in MeshLab, and export it as OBJ or PLY.")},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("an IFC building model"), "ifc", NULL,
     N_("Convert it with IfcOpenShell: `IfcConvert FILE model.glb`.")},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a STEP file"), "step stp", "ISO-10303-21", BY_FREECAD},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("an IGES file"), "iges igs", NULL, BY_FREECAD},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a FreeCAD document"), "fcstd", NULL, BY_FREECAD},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a SketchUp model"), "skp", "\\xff\\xfe\\xff\\x0eS\\x00k\\x00e\\x00t\\x00",
     N_("Open it in SketchUp, and export it as GLB or COLLADA.")},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a 3ds Max scene"), "max", NULL, BY_ITS_PROGRAM},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a Maya scene"), "ma mb", "//Maya ASCII|FOR[48].{4,12}Maya", BY_ITS_PROGRAM},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a Cinema 4D scene"), "c4d", NULL, BY_ITS_PROGRAM},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a Rhino model"), "3dm", "3D Geometry File Format", BY_ITS_PROGRAM},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("an AutoCAD drawing"), "dwg dxf", "AC10[0-9]{2}\\x00",
     N_("Open it in a CAD program, and export it as glTF, OBJ or STL.")},
    {LQ_FILE_KIND_UNREAD_MODEL, N_("a LAS, E57 or PCD point cloud"), "las laz e57 pcd", "LASF|ASTM-E57|# \\.PCD",
     N_("Open it in CloudCompare, and save it as PLY.")},

    {LQ_FILE_KIND_WRAPPER, N_("a Git LFS pointer"), "", "version https://git-lfs",
     N_("Run `git lfs pull` to get the file itself.")},
    {LQ_FILE_KIND_WRAPPER, N_("a web page"), "html htm", "\\s*(?i:<!doctype html|<html)",
     N_("If it came from a download link, download the raw file instead.")},
    {LQ_FILE_KIND_WRAPPER, N_("an archive"), "zip kmz 7z rar tar tgz gz bz2 xz zst",
     "PK\\x03\\x04|7z\\xbc\\xaf|Rar!\\x1a|\\x1f\\x8b\\x08|BZh[1-9]1AY|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|.{257}ustar[ \\x00]",
     N_("Unpack it, and give the file that is inside.")},

    {LQ_FILE_KIND_PICTURE, N_("a KTX2 texture"), "ktx2", "\\xabKTX 20",
     N_("Convert the model with `gltf-transform ktxdecompress FILE model.glb`, which needs "
        "KTX-Software.")},
    {LQ_FILE_KIND_PICTURE, N_("an AVIF picture"), "avif", ".{4}ftypavi[fs]",
     N_("Convert the model with `gltf-transform png --formats avif FILE model.glb`.")},
    {LQ_FILE_KIND_PICTURE, N_("a DDS texture"), "dds", "DDS \\x7c",
     N_("Convert each such file to PNG, and give the new names in the model.")},
    {LQ_FILE_KIND_PICTURE, N_("a picture"), "png jpg jpeg webp gif bmp tga tif tiff exr hdr heic",
     "\\x89PNG|\\xff\\xd8\\xff|RIFF.{4}WEBP|GIF8[79]a|v/1\\x01|#\\?RADIANCE|.{4}ftyp(hei|mif1)"},
    {LQ_FILE_KIND_SOUND, N_("a sound"), "wav mp3 flac ogg oga opus m4a aac aif aiff",
     "RIFF.{4}WAVE|ID3[\\x02-\\x04]|fLaC|OggS.{24}(\\x01vorbis|Opus)|FORM.{4}AIF|.{4}ftypM4A"},
    {LQ_FILE_KIND_PICTURE, N_("a video"), "mp4 m4v mov mkv webm avi ogv",
     ".{4}ftyp|\\x1a\\x45\\xdf\\xa3|RIFF.{4}AVI "},
    {LQ_FILE_KIND_DOCUMENT, N_("a PDF document"), "pdf", "%PDF-"},
    {LQ_FILE_KIND_DOCUMENT, N_("a spreadsheet"), "xlsx xls ods", NULL},
};
// clang-format on

static gboolean starts_with(GBytes *bytes, const char *pattern) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!pattern || size == 0)
        return FALSE;
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(regex, data, (gssize)MIN(size, HEAD_SIZE), 0, 0, NULL, NULL);
}

static const LqFileType *find_by_content(GBytes *bytes) {
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (starts_with(bytes, types[i].magic))
            return &types[i];
    return NULL;
}

static const LqFileType *find_by_ending(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    g_autofree char *ending = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    for (gsize i = 0; ending && i < G_N_ELEMENTS(types); i++) {
        g_auto(GStrv) endings = g_strsplit(types[i].endings, " ", 0);
        if (g_strv_contains((const char *const *)endings, ending))
            return &types[i];
    }
    return NULL;
}

/* Many formats are a zip, gzip or STEP file inside, and only their endings tell them apart. */
static gboolean is_container(GBytes *bytes) {
    return starts_with(bytes, "PK|\\x1f\\x8b|\\x28\\xb5|ISO-10303");
}

const LqFileType *lq_file_type_recognize(const char *path, GBytes *bytes) {
    if (starts_with(bytes, "(\\xef\\xbb\\xbf)?\\s*\\{"))
        return NULL;
    const LqFileType *by_content = find_by_content(bytes), *by_ending = find_by_ending(path);
    gboolean is_narrower =
        by_ending && is_container(bytes) &&
        (by_ending->kind == LQ_FILE_KIND_UNREAD_MODEL || by_ending->kind == LQ_FILE_KIND_DOCUMENT);
    return by_content && !is_narrower ? by_content : by_ending;
}

static const char *suggest(LqFileKind kind, LqExpectedFile expected) {
    if (kind == LQ_FILE_KIND_SOUND)
        return _("`luseq encode --sound` adds a sound to a video.");
    if (expected == LQ_EXPECT_SEQUENCE)
        return _("`luseq new` starts a sequence for a model or a World.");
    if (expected == LQ_EXPECT_MODEL)
        return _("Give a .world.json file, or a glTF, OBJ, FBX, PLY, STL or COLLADA model.");
    return kind == LQ_FILE_KIND_PICTURE
               ? _("COLMAP can find the camera's poses from pictures; import its result.")
               : _("Save the poses as a CSV table.");
}

static void report(const char *path, const LqFileType *type, LqExpectedFile expected,
                   LqProblems *problems) {
    const char *name = lq_phrase(problems, "%s", _(type->name));
    gboolean is_model = type->kind == LQ_FILE_KIND_UNREAD_MODEL;
    LqProblem *problem =
        is_model
            ? lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, path, NULL,
                              _("this is %s, but the models that Luseq reads are glTF, OBJ, "
                                "FBX, PLY, STL and COLLADA"),
                              name)
            : lq_problems_add(problems, LQ_PROBLEM_VERSION, path, NULL,
                              expected == LQ_EXPECT_MODEL ? _("this is %s, not a model or a World")
                              : expected == LQ_EXPECT_SEQUENCE
                                  ? _("this is %s, not a sequence")
                                  : _("this is %s, not a file of poses"),
                              name);
    lq_problem_set_repair(problem, "%s",
                          is_model || type->kind == LQ_FILE_KIND_WRAPPER
                              ? _(type->repair)
                              : suggest(type->kind, expected));
}

gboolean lq_file_type_check(const char *path, GBytes *bytes, LqExpectedFile expected,
                            LqProblems *problems) {
    const LqFileType *type = lq_file_type_recognize(path, bytes);
    if (!type || (type->kind == LQ_FILE_KIND_MODEL && expected != LQ_EXPECT_SEQUENCE))
        return TRUE;
    report(path, type, expected, problems);
    return FALSE;
}

static GBytes *read_head(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    char head[HEAD_SIZE];
    GBytes *bytes = g_bytes_new(head, fread(head, 1, sizeof head, file));
    (void)fclose(file);
    return bytes;
}

gboolean lq_file_type_check_path(const char *path, LqExpectedFile expected, LqProblems *problems) {
    g_autoptr(GBytes) head = read_head(path);
    return !head || lq_file_type_check(path, head, expected, problems);
}

gboolean lq_file_type_check_content(const char *path, LqExpectedFile expected,
                                    LqProblems *problems) {
    g_autoptr(GBytes) head = read_head(path);
    gboolean is_binary = head && starts_with(head, ".*\\x00");
    return !head || (!is_binary && !find_by_content(head)) ||
           lq_file_type_check(path, head, expected, problems);
}
