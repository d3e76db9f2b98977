"""Every ranker, under the name that `--ranker` and `evaluate` know it by."""

from ranking.models.rank.base import Ranker
from ranking.models.rank.lambdamart import LambdaMart
from ranking.models.rank.papers.frank import FRank
from ranking.models.rank.papers.funnel import Funnel
from ranking.models.rank.papers.linear import CombinedRegressionRanking, Paper
from ranking.models.rank.papers.pagerank import PageRank
from ranking.models.rank.papers.pprank import PPRank
from ranking.models.rank.papers.ranknet import LambdaRank, RankNet

RANKERS: dict[str, type[Ranker]] = {
    "lambdamart": LambdaMart,
    "paper": Paper,
    "crr": CombinedRegressionRanking,
    "ranknet": RankNet,
    "lambdarank": LambdaRank,
    "pagerank": PageRank,
    "frank": FRank,
    "pprank": PPRank,
    "funnel": Funnel,
}
