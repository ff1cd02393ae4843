// The parameters that say who visits a page, or how they came, and not which page it is.
// Each is a regular expression for a name, or for name=value, in lower case. The daemon reads this list too (urls.py),
// and keys what it stores by it: a change here needs a migration there.

export const TRACKING = [
  "(utm|mc|mtm|hsa|gad|pf_rd|pd_rd|itm|oly|vero)_[a-z0-9_]+",
  "(pk|at|ns)_(campaign|source|medium|kwd|keyword|content|mchannel|linkname|fee|format|link_[a-z]+|custom[0-9])",
  "_(ga|gl|hs[a-z]+|ke|kx|x_tr_[a-z]+)|__(hs[a-z]+|cf_[a-z_]+|twitter_impression)",
  "(g|d|fb|y|ys|tt|tw)clid|msclkid|[gw]braid|srsltid|msockid|igsh(id)?|mkt_tok|spm|s?cmp(id)?|[ion]cid|smid|xtor|wt[.][a-z_]+",
  "ref(_|_src|_url|_source|id|er+er)|trk[a-z]*|tracking_?(id|source)|aff(iliate)?_?(id)?",
  "si|ved|ei|usg|ab_channel|share(d|_source|_medium|type)?",
  // With a number, these name a thing: ?ref=4711 in a catalogue.
  "(ref|source|src|feature|campaign)=(?![0-9]+$).*",
  "(php|j|asp)?sess(ion)?_?id[a-z]*|s(id)?=[0-9a-f]{32}|cf(id|token)|(access|auth|id|csrf|xsrf)_?token",
];
