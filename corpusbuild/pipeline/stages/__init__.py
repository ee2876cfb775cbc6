"""The registry of pipeline stages, in the order in which they run."""

from corpusbuild.pipeline.job import Stage
from corpusbuild.pipeline.stages.align_docs import AlignDocsStage
from corpusbuild.pipeline.stages.align_sentences import AlignSentencesStage
from corpusbuild.pipeline.stages.cluster import ClusterStage
from corpusbuild.pipeline.stages.crossval import CrossvalStage
from corpusbuild.pipeline.stages.export import ExportStage
from corpusbuild.pipeline.stages.filter import FilterStage
from corpusbuild.pipeline.stages.mine import MineStage

STAGES: dict[str, Stage] = {
    stage.name: stage
    for stage in (
        AlignDocsStage(),
        AlignSentencesStage(),
        MineStage(),
        FilterStage(),
        ExportStage(),
        ClusterStage(),
        CrossvalStage(),
    )
}
