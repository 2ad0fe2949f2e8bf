#include "cooked/version-1.h"

// clang-format off
#define NOTES {"name"}, {"$schema"}, {"extras"}
#define ID {"id"}, NOTES
#define SPAN {"start"}, {"end"}

static const LqLayout lens[] = {{"lens.projection"}, {"lens.fov_y"}, {"lens.ortho_height"},
    {"lens.near"}, {"lens.far"}, {"lens.shift_x"}, {"lens.shift_y"}, {"lens.sensor"},
    {"lens.depth_of_field"}, {"lens.focus_distance"}, {"lens.f_stop"}, {0}};
static const LqLayout light[] = {{"type"}, {"light.color"}, {"light.intensity"}, {"range"},
    {"inner_cone"}, {"outer_cone"}, {0}};
static const LqLayout factors[] = {{"material.base_color"}, {"material.emissive"},
    {"material.opacity"}, {"material.metallic"}, {"material.roughness"}, {0}};
static const LqLayout property[] = {{"path"}, {"type"}, {"enum"}, {"values"}, {"value"},
    {"component"}, {"writable"}, {"animatable"}, NOTES, {0}};
static const LqLayout node[] = {{"id"}, {"name"}, {"parent"}, {"model"}, {"index"}, {"translation"},
    {"rotation"}, {"scale"}, {"matrix"}, {"visible"}, {"lens", lens}, {"light", light},
    {"factors", factors}, {"properties", property}, {"morph_count"}, {0}};
static const LqLayout model[] = {{"object"}, {"sha256"}, {0}};
const LqLayout lq_world_layout_1[] = {{"id"}, {"nodes", node}, {"models", model}, {0}};

static const LqLayout base[] = {{"channel"}, {"value"}, {0}};
static const LqLayout binding[] = {ID, {"kind"}, {"object"}, {"node"}, {"node"}, {"sha256"},
    {"base", base}, {0}};
static const LqLayout key[] = {{"tick"}, {"value"}, {"parameter"}, {"rail"}, {"distance"},
    {"interpolation"}, {"tangents"}, {"in"}, {"out"}, NOTES, {0}};
static const LqLayout aim[] = {{"target"}, {"offset"}, {"roll"}, {"roll_keys", key}, NOTES, {0}};
static const LqLayout track[] = {ID, {"binding"}, {"channel"}, {"muted"}, {"locked"}, {"rails"},
    {"aim", aim}, {"keys", key}, {0}};
static const LqLayout cut[] = {ID, {"camera"}, {"subsequence"}, SPAN, {"blend"}, {"curve"}, {0}};
static const LqLayout path[] = {ID, {"type"}, {"closed"}, {"points"}, {0}};
static const LqLayout rail[] = {ID, {"path"}, SPAN, {"distance"}, {"distance_keys", key}, {"up"},
    {"roll"}, {"roll_keys", key}, {0}};
static const LqLayout override[] = {{"child"}, {"parent"}, {0}};
static const LqLayout parameter[] = {{"parameter"}, {"type"}, {"default"}, NOTES, {0}};
static const LqLayout argument[] = {{"name"}, {"type"}, {"value"}, {"binding"}, {"track"},
    {"$schema"}, {"extras"}, {0}};
static const LqLayout instance[] = {ID, {"path"}, {"start"}, {"duration"}, {"source_start"},
    {"speed"}, {"loop"}, {"inherit_bindings"}, {"binding_overrides", override},
    {"parameters", argument}, {0}};
static const LqLayout control_state[] = {ID, SPAN, {"player"}, {"camera"}, {"movement"}, {"paused"},
    {0}};
static const LqLayout gameplay_blend[] = {ID, {"gameplay_camera"}, {"cinematic_camera"},
    {"blend_in"}, {"blend_out"}, {"curve"}, {"restore_gameplay_camera"}, {"maintain_control_state"},
    {"control_states", control_state}, {0}};
static const LqLayout marker[] = {ID, {"tick"}, {"payload"}, {0}};
static const LqLayout setting[] = {{"name"}, {"text"}, {0}};
static const LqLayout product[] = {{"track"}, {"path"}, {"rail"}, {"digest"}, {"original"}, {0}};
static const LqLayout provenance[] = {ID, {"generator"}, {"generator_version"}, {"binding"}, SPAN,
    {"source"}, {"parameters", setting}, {"products", product}, {0}};
static const LqLayout world[] = {{"path"}, {"id"}, NOTES, {0}};
static const LqLayout units[] = {{"length"}, {"angle"}, NOTES, {0}};
const LqLayout lq_sequence_layout_1[] = {ID, {"world", world}, {"units", units},
    {"ticks_per_second"}, {"rate"}, {"range"}, {"exposure"}, {"parameters", parameter},
    {"bindings", binding}, {"tracks", track}, {"cuts", cut}, {"paths", path}, {"rails", rail},
    {"subsequences", instance}, {"gameplay_blends", gameplay_blend}, {"markers", marker},
    {"provenance", provenance}, {0}};
// clang-format on
