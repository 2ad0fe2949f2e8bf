#include "player-private.h"

#include "cooked/cooked.h"
#include "model/sequence-file.h"

/* Takes over the sequence and the World. */
static LuseqAsset *finish(LqSequence *sequence, LqWorld *world, const LqProblems *problems,
                          LuseqReport report, void *user_data) {
    LuseqAsset *asset = g_new(LuseqAsset, 1);
    *asset = (LuseqAsset){sequence, world};
    if (!lq_report_to_host(problems, report, user_data) || !sequence) {
        luseq_asset_free(asset);
        return NULL;
    }
    asset->timing = (LuseqTiming){sequence->ticks_per_second, sequence->range.start,
                                  sequence->range.end, sequence->rate.num, sequence->rate.den};
    return asset;
}

LuseqAsset *luseq_asset_load(const void *bytes, size_t size, LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GBytes) borrowed = g_bytes_new_static(bytes, size);
    LqWorld *world = NULL;
    LqSequence *sequence = lq_cooked_read(borrowed, NULL, &world, problems);
    return finish(sequence, world, problems, report, user_data);
}

LuseqAsset *luseq_asset_load_file(const char *path, LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *absolute = lq_path_from_user(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(source, absolute, LQ_COOKED_MAX_BYTES, &error);
    if (!bytes)
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, _("Cannot read the asset: %s"),
                        error->message);
    LqWorld *world = NULL;
    LqSequence *sequence = bytes ? lq_cooked_read(bytes, path, &world, problems) : NULL;
    return finish(sequence, world, problems, report, user_data);
}

LuseqAsset *luseq_asset_load_source(const char *path, LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *absolute = lq_path_from_user(path);
    return finish(lq_sequence_load(source, absolute, problems), NULL, problems, report, user_data);
}

void luseq_asset_free(LuseqAsset *asset) {
    if (!asset)
        return;
    g_clear_pointer(&asset->sequence, lq_sequence_unref);
    g_clear_pointer(&asset->world, lq_world_unref);
    g_free(asset);
}

const LuseqTiming *luseq_asset_get_timing(const LuseqAsset *asset) {
    return &asset->timing;
}

bool luseq_asset_get_frame_time(const LuseqAsset *asset, uint64_t frame, LuseqTime *time) {
    LqClock clock = lq_sequence_get_clock(asset->sequence);
    LqTime exact;
    if (!lq_clock_get_time(&clock, frame, &exact))
        return false;
    *time = lq_time_to_host(exact);
    return true;
}
