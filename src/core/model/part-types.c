/* The table of descriptors. part.h says what each member means. */
#include "model/part.h"

// clang-format off
#define LIST(Type, ...) {(const Type[]){__VA_ARGS__}, G_N_ELEMENTS(((const Type[]){__VA_ARGS__}))}
#define REFERENCES(...) .references = LIST(LqReference, __VA_ARGS__)
#define FIELDS(...) .fields = LIST(LqPartField, __VA_ARGS__)
#define IN_SEQUENCE(member) LQ_ITEM_SEQUENCE, offsetof(LqSequence, member)
#define RANGE(Type) [LQ_EDGE_START] = {offsetof(Type, range.start)}, [LQ_EDGE_END] = {offsetof(Type, range.end)}
#define TIME(label, edge) {NULL, label, NULL, LQ_CONTROL_TIME, LQ_EDGE_##edge}
#define LENGTH(label, edge, tooltip) {NULL, label, tooltip, LQ_CONTROL_LENGTH, LQ_EDGE_##edge}
#define DURATION(member, label, tooltip) {member, label, tooltip, LQ_CONTROL_DURATION}
#define LASTING(Type) [LQ_EDGE_START] = {offsetof(Type, start)}, [LQ_EDGE_END] = {offsetof(Type, duration), TRUE}
#define FADING(Type) [LQ_EDGE_BLEND_IN] = {offsetof(Type, fade_in), TRUE}, [LQ_EDGE_BLEND_OUT] = {offsetof(Type, fade_out), TRUE}
#define FADES DURATION("fade_in", N_("Fade In"), NULL), DURATION("fade_out", N_("Fade Out"), NULL)
#define HEADING(label, kind, add) {NULL, label, add, LQ_CONTROL_LIST, .elements = (kind)}
#define ELEMENTS(kind, remove, if_none) {NULL, if_none, remove, LQ_CONTROL_ELEMENTS, .elements = (kind)}
#define NAME {"name", N_("Name")}
#define HEADING_ANGLE {"heading", N_("Heading"), N_("0° suits a camera or a light, and 180° a glTF model"), .unit = LQ_UNIT_RADIAN}

const LqPartType lq_part_types[LQ_ITEM_NONE] = {
    [LQ_PART_BINDING] = {N_("binding"), N_("Object"), NULL, IN_SEQUENCE(bindings),
        REFERENCES({"parent", LQ_PART_BINDING, .loss = N_("the attachment"), TRUE, offsetof(LqBinding, lag)}),
        FIELDS(NAME, {"parent", N_("Attached To"), N_("It moves and turns with this, and keeps its own size")},
               {"lag", N_("Lag"), N_("How far behind it follows, which also smooths the motion")},
               {"base", N_("At the Playhead")})},

    [LQ_PART_TRACK] = {N_("track"), N_("Track"), NULL, IN_SEQUENCE(tracks),
        .muted = offsetof(LqTrack, muted),
        REFERENCES({"binding", LQ_PART_BINDING}, {"aim", LQ_PART_BINDING, .inner = "target"},
                   {"rails", LQ_PART_RAIL},
                   {"keys", LQ_PART_RAIL, .inner = "rail", N_("the keys locked to a rail")}),
        FIELDS(NAME, {"binding", N_("Moves")}, {"channel", N_("Channel")},
               {"keys", N_("Value"), N_("Sets a key at the playhead")},
               {"muted", N_("Muted")}, {"locked", N_("Locked")},
               {"aim", N_("Aims At")}, {"rails", N_("Follows Rails")})},

    [LQ_PART_CUT] = {N_("cut"), N_("Cut"), "shot", IN_SEQUENCE(cuts),
        .span = {{RANGE(LqCut), [LQ_EDGE_BLEND_IN] = {offsetof(LqCut, blend), TRUE}},
                 offsetof(LqCut, curve),
                 .is_contiguous = TRUE, .is_film_time = TRUE},
        REFERENCES({"camera", LQ_PART_BINDING, TRUE}, {"subsequence", LQ_PART_SUBSEQUENCE},
                   {"from_camera", LQ_PART_BINDING, TRUE, .loss = N_("the blend"), TRUE, offsetof(LqCut, blend)},
                   {"from_subsequence", LQ_PART_SUBSEQUENCE, .loss = N_("the blend"), TRUE, offsetof(LqCut, blend)}),
        FIELDS(NAME, {"camera", N_("Shows")}, TIME(N_("Start"), START), TIME(N_("End"), END),
               {"end", N_("Length"), N_("Later shots move along")},
               {"speed", N_("Speed"), N_("The same action takes more or less time, and later shots move along")},
               {"source_start", N_("Plays From"), N_("The time in the scene at which it starts")},
               LENGTH(N_("Blend"), BLEND_IN, N_("How long the change from the previous shot takes; 0 is a hard cut")),
               {"transition", N_("Blend By")}, {"from_camera", N_("Blends From")}, {"curve", N_("Blend Curve")},
               FADES),
        "timeline-cut-symbolic", N_("Cuts")},

    [LQ_PART_MARKER] = {N_("marker"), N_("Marker"), "marker", IN_SEQUENCE(markers),
        .span = {{{offsetof(LqMarker, tick)}}},
        FIELDS(NAME, TIME(N_("Time"), WHOLE),
               {"film_time", N_("Marks the Film"), N_("It stays with the music when shots are edited, instead of moving with the action")},
               {"payload", N_("Payload"), N_("JSON that goes with the event, such as {\"sound\": \"door\"}")}),
        "timeline-marker-symbolic", N_("Markers"), N_("_Marker"), 0x26a269, 0x57d68d},

    [LQ_PART_TITLE] = {N_("title"), N_("Title"), "title", IN_SEQUENCE(titles),
        offsetof(LqTitle, image),
        {{RANGE(LqTitle), FADING(LqTitle)}, .is_film_time = TRUE},
        FIELDS({"text", N_("Text"), N_("Type \\n for a new line")}, {"image", N_("Image")},
               TIME(N_("Start"), WHOLE), LENGTH(N_("Length"), END, NULL), FADES,
               {"font", N_("Font")},
               {"size", N_("Size"), N_("As a part of the picture’s shorter side")},
               {"scale", N_("Size"), N_("At 1, it just fits into the picture")},
               {"color", N_("Colour")}, {"bold", N_("Bold")}, {"italic", N_("Italic")},
               {"shadow", N_("Shadow")}, {"align", N_("Align")},
               {"x", N_("Across"), N_("From 0 at the left to 1 at the right. You can drag it in the viewport")},
               {"y", N_("Down"), N_("From 0 at the top to 1 at the bottom. You can drag it in the viewport")}),
        "timeline-title-symbolic", NULL, N_("T_itle"), 0xb0486e, 0xa3476a},

    [LQ_PART_SOUND] = {N_("sound"), N_("Sound"), "sound", IN_SEQUENCE(sounds),
        offsetof(LqSound, path),
        {{LASTING(LqSound), FADING(LqSound)}, .source = offsetof(LqSound, source_start), .is_film_time = TRUE},
        offsetof(LqSound, muted),
        FIELDS(NAME, {"path", N_("File")}, TIME(N_("Start"), WHOLE), LENGTH(N_("Length"), END, NULL),
               DURATION("source_start", N_("Plays From"), N_("How far into the file it starts")),
               {"gain", N_("Gain"), N_("A factor such as 0.5, or decibels such as -6 dB")},
               FADES, {"muted", N_("Muted")}),
        "audio-x-generic-symbolic", NULL, N_("S_ound…"), 0x3f7f4f, 0x37704a},

    [LQ_PART_CLIP] = {N_("clip"), N_("Clip"), "clip", IN_SEQUENCE(clips),
        .span = {{LASTING(LqClip)}, .speed = offsetof(LqClip, speed), offsetof(LqClip, source_start)},
        offsetof(LqClip, muted),
        REFERENCES({"binding", LQ_PART_BINDING}),
        FIELDS(NAME, {"animation", N_("Animation")}, TIME(N_("Start"), WHOLE), LENGTH(N_("Length"), END, NULL),
               DURATION("source_start", N_("Plays From"), N_("How far into the animation it starts")),
               {"pace", N_("Pace"), N_("By distance, it keeps step with the rail, so that the feet do not slide")},
               {"speed", N_("Speed")},
               {"stride", N_("Stride"), N_("How far one loop walks, in the model’s units. With 0 it is measured")},
               {"loop", N_("Loop")}, {"reverse", N_("Reverse")},
               {"root_motion", N_("Root Motion"), N_("What happens if the animation itself moves the model along")},
               {"muted", N_("Muted")}),
        "timeline-animation-symbolic", N_("Clips"), NULL, 0xb5741a, 0xa06a22},

    [LQ_PART_RAIL] = {N_("rail"), N_("Rail"), "rail", IN_SEQUENCE(rails),
        .span = {{RANGE(LqRail)}},
        REFERENCES({"path", LQ_PART_PATH}),
        FIELDS(NAME, TIME(N_("Start"), START), TIME(N_("End"), END),
               {"distance", N_("Travels"), N_("At a constant speed, unless its distance is keyed")},
               {"up", N_("Horizon"), N_("Following the path twists least, and can loop the loop")},
               HEADING_ANGLE,
               {"roll", N_("Roll"), .unit = LQ_UNIT_RADIAN}, {"path", N_("Runs On")}),
        "timeline-rail-symbolic", .light = 0x1f8a70, 0x21806a},

    [LQ_PART_PATH] = {N_("path"), N_("Path"), "path", IN_SEQUENCE(paths),
        FIELDS(NAME, {"type", N_("Shape")}, {"closed", N_("Closed")}, {"points", N_("Points")}),
        "timeline-curve-symbolic"},

    [LQ_PART_SUBSEQUENCE] = {N_("sub-sequence"), N_("Sub-Sequence"), NULL, IN_SEQUENCE(instances),
        offsetof(LqSubsequence, path),
        {{LASTING(LqSubsequence)}, .speed = offsetof(LqSubsequence, speed)},
        REFERENCES({"binding_overrides", LQ_PART_BINDING, .inner = "parent", N_("a binding override")}),
        FIELDS(NAME, {"path", N_("File")}, TIME(N_("Start"), WHOLE), LENGTH(N_("Length"), END, NULL),
               {"speed", N_("Speed")}, {"loop", N_("Loop")},
               {"source_start", N_("Plays From"), N_("The time inside the sub-sequence at which it starts")},
               HEADING(N_("Bindings"), LQ_ITEM_OVERRIDE, N_("Override a Binding")),
               {"inherit_bindings", N_("Inherit"), N_("Its tracks move this sequence’s bindings of the same id")},
               ELEMENTS(LQ_ITEM_OVERRIDE, N_("Remove the Override"), NULL),
               HEADING(N_("Parameters"), LQ_ITEM_ARGUMENT, N_("Set a Parameter")),
               ELEMENTS(LQ_ITEM_ARGUMENT, N_("Go Back to the Default"), NULL)),
        "timeline-clip-symbolic", NULL, N_("_Sub-Sequence…"), 0x8556b8, 0x7a52a8},

    [LQ_PART_GAMEPLAY_BLEND] = {N_("gameplay blend"), N_("Gameplay Blend"), "blend", IN_SEQUENCE(gameplay_blends),
        .span = {{{offsetof(LqGameplayBlend, blend_in.start)}, {offsetof(LqGameplayBlend, blend_in.end)},
                  {offsetof(LqGameplayBlend, blend_out.start)}, {offsetof(LqGameplayBlend, blend_out.end)}},
                 offsetof(LqGameplayBlend, curve), .is_film_time = TRUE},
        REFERENCES({"gameplay_camera", LQ_PART_BINDING, TRUE}, {"cinematic_camera", LQ_PART_BINDING, TRUE}),
        FIELDS(NAME, {"gameplay_camera", N_("Game Camera")},
               {"cinematic_camera", N_("Cinematic"), N_("The camera to blend to, in a sequence with no cuts")},
               TIME(N_("Start"), START), TIME(N_("Blended In"), BLEND_IN),
               TIME(N_("Blends Out"), BLEND_OUT), TIME(N_("End"), END), {"curve", N_("Curve")},
               {"restore_gameplay_camera", N_("Restore Camera"), N_("Asks the game to put its camera back afterwards")},
               HEADING(N_("Control States"), LQ_ITEM_CONTROL_STATE, N_("Add a Control State")),
               {"maintain_control_state", N_("Throughout"), N_("Control states must cover the whole blend")}),
        "timeline-gameplay-symbolic", NULL, N_("_Gameplay Blend From"), 0xb8621b, 0xa85e20},

    [LQ_PART_PROVENANCE] = {N_("generated move"), N_("Generated Move"), NULL, IN_SEQUENCE(provenance),
        /* A track whose original is removed cannot be restored, so it stops counting as generated. */
        REFERENCES({"binding", LQ_PART_BINDING},
                   {"products", LQ_PART_TRACK, .inner = "track"}, {"products", LQ_PART_TRACK, .inner = "original"},
                   {"products", LQ_PART_PATH, .inner = "path"}, {"products", LQ_PART_RAIL, .inner = "rail"})},

    [LQ_PART_OUTPUT] = {N_("output"), N_("Output"), "output", IN_SEQUENCE(outputs)},

    [LQ_ITEM_SEQUENCE] = {N_("sequence"), N_("Sequence"), .owner = LQ_ITEM_NONE,
        .span = {{RANGE(LqSequence)}, .is_film_time = TRUE},
        FIELDS(NAME, LENGTH(N_("Length"), END, NULL),
               {"cuts", N_("Retime"), N_("Type how fast the whole film is to play, compared with now")},
               {"rate", N_("Frame Rate"), N_("Keys keep their times in seconds")},
               {NULL, N_("Lead-In"), N_("How much time there is before frame 0"), LQ_CONTROL_TIME, LQ_EDGE_START},
               {"ticks_per_second", N_("Ticks a Second")},
               {"exposure", N_("Exposure"), N_("Stops, added to the World’s")},
               HEADING(N_("Parameters"), LQ_ITEM_PARAMETER, N_("Add a Parameter")),
               ELEMENTS(LQ_ITEM_PARAMETER, N_("Remove It, and Give Its Keys the Default"),
                        N_("A key can take its value from a parameter, which a sequence that contains this one then sets.")))},

    [LQ_ITEM_KEY] = {N_("key"), N_("Key"), .owner = LQ_ITEM_NONE},

    [LQ_ITEM_AIM] = {N_("aim"), N_("Aim"), NULL, LQ_PART_TRACK, offsetof(LqTrack, aim),
        FIELDS({"offset", N_("Offset"), N_("From the target, along its own axes"), .unit = LQ_UNIT_METRE},
               {"offset_units", N_("Offset In")},
               {"axes", N_("Faces As"), N_("A joint’s own axes may point anywhere, but its model has a front")},
               HEADING_ANGLE,
               {"roll", N_("Roll"), .unit = LQ_UNIT_RADIAN})},

    [LQ_ITEM_PARAMETER] = {N_("parameter"), N_("Parameter"), "parameter", IN_SEQUENCE(parameters),
        FIELDS({"parameter", N_("Parameter")}, {"type", N_("Type")}, {"default", N_("Default")})},

    [LQ_ITEM_POINT] = {N_("point"), N_("Point"), NULL, LQ_PART_PATH, offsetof(LqPath, points)},

    [LQ_ITEM_OVERRIDE] = {N_("override"), N_("Override"), NULL, LQ_PART_SUBSEQUENCE, offsetof(LqSubsequence, binding_overrides),
        REFERENCES({"parent", LQ_PART_BINDING}),
        FIELDS({"child", N_("In Place Of")}, {"parent", N_("Use")})},

    [LQ_ITEM_ARGUMENT] = {N_("parameter value"), N_("Parameter Value"), NULL, LQ_PART_SUBSEQUENCE, offsetof(LqSubsequence, arguments),
        FIELDS({"name", N_("Parameter")}, {"value", N_("Value")},
               {"binding", N_("For Binding")}, {"track", N_("For Track")})},

    [LQ_ITEM_CONTROL_STATE] = {N_("control state"), N_("Control State"), "control",
        LQ_PART_GAMEPLAY_BLEND, offsetof(LqGameplayBlend, control_states),
        .span = {{RANGE(LqControlState)}, .is_contiguous = TRUE, .is_film_time = TRUE},
        FIELDS(NAME, TIME(N_("Start"), START), TIME(N_("End"), END),
               {"player", N_("Player Input")}, {"camera", N_("Camera Input")},
               {"movement", N_("Movement")}, {"paused", N_("Game Paused")}),
        .row_label = N_("Control"), .light = 0x6f7785, 0x555c68},
};
// clang-format on
