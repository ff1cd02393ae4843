// The search engines, as data. docs/engines.md says how to add one.

/**
 * One layout of an engine's results. Every field is a CSS selector.
 * @typedef {object} Rule
 * @property {string} title A result's title. Its link is the one around it or inside it.
 * @property {string} result The title's nearest ancestor that holds the whole result. Results that share one split it.
 * @property {string[]} snippet Where the snippet may be, best first.
 * @property {string} [address] The displayed address.
 * @property {string} [siteName] The site's name, for results that display no address.
 * @property {string} [wrapper] A wider box (margins, sitelinks), taken as the result when it holds no other.
 * @property {string} [noise] Badges and controls inside a title or snippet.
 */

/**
 * @typedef {object} Paging
 * @property {string} [button] A control that adds results to the page in place.
 * @property {string} [link] A link to the next page.
 * @property {string} [form] A form that asks for the next page.
 * @property {string} [parameter] The parameter that grows from page to page. It tells "next" from "previous" in
 *   any language, and finds the link or form when its selector no longer does.
 * @property {number} [first] That parameter's value on the first page, if not 0.
 */

/**
 * @typedef {object} Engine
 * @property {string} id
 * @property {string} name
 * @property {RegExp} hosts
 * @property {RegExp} path The paths of result pages.
 * @property {Record<string, RegExp>} [webTab] Parameters that choose a tab, and their values for web results.
 * @property {string[]} queryParameters
 * @property {boolean} [posts] The search may be a POST, which leaves no query in the address.
 * @property {Rule[]} rules Alternatives: the first that finds results is used.
 * @property {string} [leaveOut] Ads, answer boxes and side columns.
 * @property {boolean} [labelledAds] Ads have the markup of results, and differ only by a label.
 * @property {string} [noResults] The engine's own "nothing found" notice.
 * @property {Paging} paging
 */

const GOOGLE_TEXT = {
  snippet: [".VwiC3b", ".ITZIwc, .fzUZNc, .Uroaid, .IsZvec, .aCOpRe, span.st, .hgKElc", '[data-sncf="1"]', ".yDYNvb"],
  address: "cite, .ob9lvb",
  siteName: ".VuuXrf, .pKWwCd, .GkAmnd",
  wrapper: ".MjjYud, .hlcw0c",
  noise: "a",
};
const GOOGLE_RESULT = ".Ww4FFb, .vt6azd, .g, .tF2Cxc, .PmEWq, .MjjYud";

/** @type {Engine[]} */
export const ENGINES = [
  {
    id: "google",
    name: "Google",
    hosts: /^(www\.)?google\.(com|cat|(com?\.)?[a-z]{2})$/,
    path: /^\/search$/,
    webTab: { tbm: /^$/, udm: /^(14|web|)$/ },
    queryParameters: ["q", "as_q"],
    rules: [
      { title: "h3.LC20lb, :is(.yuRUbf, .xe8e1b) a h3", result: GOOGLE_RESULT, ...GOOGLE_TEXT },
      // Phones.
      { title: ":is(.Ww4FFb, .vt6azd, .mnr-c) a .v0nnCb", result: ".Ww4FFb, .vt6azd, .mnr-c", ...GOOGLE_TEXT },
      // Without JavaScript.
      {
        title: "a h3.zBAuLc, a > .vvjwJb, a > .CVA68e",
        result: ".xpd, .ezO2md",
        snippet: [".s3v9rd .s3v9rd", ".s3v9rd, .H66NU, .FrIlee"],
        address: ".UPmit, .sCuL3, .dXDvrc",
        noise: "a",
      },
      { title: "#rso a h3, #rso h3.r > a", result: `${GOOGLE_RESULT}, #rso > div`, ...GOOGLE_TEXT },
    ],
    leaveOut: `#tads, #tadsb, #bottomads, [data-text-ad], .commercial-unit-desktop-top, #rhs, .related-question-pair,
      [data-initq], g-accordion-expander, g-scrolling-carousel, g-section-with-header, .eejeod, #m-x-content`,
    noResults: '#topstuff .card-section, .mnr-c p[role="heading"]',
    paging: { link: "a#pnnext", parameter: "start" },
  },
  {
    id: "bing",
    name: "Bing",
    hosts: /^((www\d?|cn)\.)?bing\.com$/,
    path: /^\/search$/,
    queryParameters: ["q"],
    rules: [
      {
        title: ".b_algo h2",
        result: ".b_algo",
        snippet: ['.b_caption > p, p[class*="b_lineclamp"], .b_algoSlug, .b_paractl', ".b_caption p, .b_snippet", "p"],
        address: "cite",
        siteName: ".tptt",
        noise: ".algoSlug_icon, .b_algoReadMore",
      },
    ],
    leaveOut: ".b_ad, .b_ans, #b_context, #b_pole, .b_deep, .b_vlist2col, .b_algo .b_algo, .b_algo:has(.b_adSlug)",
    noResults: ".b_no",
    paging: { link: "a.sb_pagN", parameter: "first", first: 1 },
  },
  {
    id: "duckduckgo",
    name: "DuckDuckGo",
    hosts: /^((www|safe|start|noai)\.)?duckduckgo\.com$/,
    path: /^\/$/,
    webTab: { iax: /^(web|about|qa|answer|)$/, iar: /^(web|)$/, iaxm: /^$/ },
    queryParameters: ["q"],
    rules: [
      {
        title: '[data-layout="organic"] h2, article[data-testid="result"] h2',
        result: "article, li",
        wrapper: 'li[data-layout="organic"], .nrn-react-div',
        snippet: ['[data-result="snippet"]', "article > div:nth-of-type(3)"],
        address: '[data-testid="result-extras-url-link"]',
      },
      { title: "#links a.result__a", result: ".result", snippet: [".result__snippet"], address: ".result__url" },
    ],
    leaveOut: '[data-layout="ad"], [data-testid="ad"], .result--ad, #ads, [data-area="sidebar"]',
    noResults: '.no-results, [data-testid="no-results"]',
    paging: { button: "#more-results, .result--more__btn" },
  },
  {
    id: "duckduckgo-html",
    name: "DuckDuckGo HTML",
    hosts: /^(html\.)?duckduckgo\.com$/,
    path: /^\/html\/?$/,
    queryParameters: ["q"],
    posts: true,
    rules: [{ title: "a.result__a", result: ".result", snippet: [".result__snippet"], address: ".result__url" }],
    leaveOut: ".result--ad, .result--no-result",
    noResults: ".no-results, .result--no-result",
    paging: { parameter: "s" },
  },
  {
    id: "duckduckgo-lite",
    name: "DuckDuckGo Lite",
    hosts: /^(lite\.)?duckduckgo\.com$/,
    path: /^\/lite\/?$/,
    queryParameters: ["q"],
    posts: true,
    rules: [{ title: "a.result-link", result: "table", snippet: [".result-snippet"], address: ".link-text" }],
    leaveOut: ".result-sponsored",
    noResults: ".no-results",
    paging: { form: "form.next_form", parameter: "s" },
  },
  {
    id: "brave",
    name: "Brave Search",
    hosts: /^search\.brave\.com$/,
    path: /^\/search$/,
    queryParameters: ["q"],
    rules: [
      {
        title: '.snippet[data-type="web"] a :is(.title, .snippet-title)',
        result: '.snippet[data-type="web"]',
        snippet: [".generic-snippet .content, .snippet-description", ".content, .description", ".line-clamp-2"],
        address: "cite, .netloc",
      },
    ],
    leaveOut: '[data-type="ad"], #search-ad, .result-cluster, .deep-results, aside',
    noResults: "#bad-results-info-banner, .no-results",
    paging: { parameter: "offset" },
  },
  {
    id: "startpage",
    name: "Startpage",
    hosts: /(^|\.)startpage\.com$/,
    path: /^\/(sp|do|rvd)\/\w*search/,
    webTab: { cat: /^(web|)$/ },
    queryParameters: ["query", "q"],
    posts: true,
    rules: [
      {
        title: ":is(.w-gl, .w-bg) > .result :is(h2, h3)",
        result: ".result",
        snippet: ["p.description", ".description"],
        address: ".wgl-display-url",
        siteName: ".wgl-site-title",
      },
      {
        title: ".w-gl__result-title",
        result: ".w-gl__result",
        snippet: [".w-gl__description"],
        address: ".w-gl__result-url",
      },
    ],
    leaveOut: '#gcsa-top, #gcsa-bottom, .sitelinks, [class*="sx-kp"]',
    noResults: ".no-results, .noresults",
    paging: { parameter: "page", first: 1 },
  },
  {
    id: "ecosia",
    name: "Ecosia",
    hosts: /^(www\.)?ecosia\.org$/,
    path: /^\/search$/,
    queryParameters: ["q"],
    rules: [
      {
        title: ':is([data-test-id="organic-result"], article.web-result) h2',
        result: '[data-test-id="organic-result"], article.web-result',
        wrapper: ".mainline__result-wrapper",
        snippet: [".web-result__description", '[data-test-id="result-description"]'],
        address: '[data-test-id="result-source"]',
      },
      {
        title: ".js-result a.result-title",
        result: ".js-result",
        snippet: [".result-snippet"],
        address: ".result-url",
      },
    ],
    leaveOut: '[data-test-id="mainline-result-ad"], [data-test-id="ad-result"], .ad-result, .card-ad, aside',
    noResults: '[data-test-id="web-no-results"]',
    paging: { link: 'a[data-test-id="next-button"]', parameter: "p" },
  },
  {
    id: "yahoo",
    name: "Yahoo",
    hosts: /(^|\.)search\.yahoo\.com$/,
    path: /^\/(yhs\/|mobile\/)?(search|s)(;|$)/,
    queryParameters: ["p", "q"],
    rules: [
      {
        title: "#web :is(.algo-sr, .algo) :is(.compTitle h3, h3.title)",
        result: ".algo-sr, .algo",
        wrapper: "li",
        snippet: [".compText p", ".compText"],
        address: ".compTitle .p-abs, .compTitle > div > span",
        noise: "h3 .p-abs",
      },
    ],
    leaveOut: ".searchCenterTopAds, .searchCenterBottomAds, .ads, #right",
    noResults: ".zrp",
    paging: { link: "a.next", parameter: "b", first: 1 },
  },
  {
    id: "kagi",
    name: "Kagi",
    hosts: /^(www\.)?kagi\.com$/,
    path: /^\/(html\/)?search$/,
    queryParameters: ["q"],
    rules: [
      {
        title: ".search-result .__sri_title_link, .__srgi-title > a",
        result: ".search-result, .__srgi",
        wrapper: ".sri-group",
        snippet: [".__sri-desc"],
        address: ".__sri-url",
        noise: ".summarize-link, .__sri_more_menu_box",
      },
    ],
    leaveOut: ".right-content-box",
    paging: { button: "#load_more_results", parameter: "batch", first: 1 },
  },
  {
    id: "mojeek",
    name: "Mojeek",
    hosts: /^(www\.)?mojeek\.(com|co\.uk|de|fr)$/,
    path: /^\/search$/,
    webTab: { fmt: /^(html|summary|)$/ },
    queryParameters: ["q"],
    rules: [{ title: ".results-standard > li h2", result: "li", snippet: ["p.s"], address: ".url, p.i" }],
    paging: { parameter: "s", first: 1 },
  },
  {
    id: "qwant",
    name: "Qwant",
    hosts: /^(www\.)?qwant\.com$/,
    path: /^\/$/,
    webTab: { t: /^(web|all|)$/ },
    queryParameters: ["q"],
    rules: [
      {
        title: '[data-testid="webResult"] :is(h2, a[class*="serpLink"])',
        result: '[data-testid="webResult"]',
        snippet: ['[class*="description"], p[class*="secondary"]'],
        address: '[class*="permaLink"]',
      },
    ],
    leaveOut: '[data-testid="adResult"], [data-testid="advertiserAdsLink"]',
    noResults: '[data-testid="noResults"]',
    paging: { button: '[data-testid="buttonShowMore"], button[class*="buttonShowMore"]' },
  },
  {
    id: "yandex",
    name: "Yandex",
    hosts: /^(www\.)?(yandex\.(com|(com?\.)?[a-z]{2})|ya\.ru)$/,
    path: /^\/(search(\/touch|\/pad)?\/?|yandsearch)$/,
    queryParameters: ["text"],
    rules: [
      {
        title: ":is(.Organic, .organic) h2",
        result: ".Organic, .organic",
        wrapper: "li",
        snippet: [".OrganicTextContentSpan", ".ExtendedText-Short", ".OrganicText, .organic__text"],
        address: ".Path, .path",
        noise: ".ExtendedText-Toggle",
      },
    ],
    leaveOut: ".content__right, [data-fast-name], [data-fast-wzrd]",
    labelledAds: true,
    noResults: ".RequestMeta-Level_type_error, .EmptySearchResults",
    paging: { link: ".Pager-ListItem_type_next a", parameter: "p" },
  },
  {
    id: "scholar",
    name: "Google Scholar",
    hosts: /^scholar\.google\.(com|cat|(com?\.)?[a-z]{2})$/,
    path: /^\/scholar$/,
    // "Cited by" and "All versions" list results with no query.
    queryParameters: ["q", "as_q"],
    posts: true,
    rules: [{ title: ".gs_ri h3.gs_rt", result: ".gs_r", snippet: [".gs_rs"], noise: ".gs_ctc, .gs_ctu, .gs_ctg2" }],
    paging: { parameter: "start" },
  },
  {
    id: "custom",
    name: "This site",
    hosts: /(?!)/,
    path: /./,
    webTab: { categories: /^(?!images|videos|map)/ },
    queryParameters: ["q", "query", "search", "search_query", "text", "keywords", "term", "wd", "s", "k"],
    // SearXNG, in its present theme and its older ones.
    rules: [
      {
        title: ":is(#urls, #main_results) .result :is(h3, h4.result_header)",
        result: ".result",
        snippet: ["p.content:not(.empty_element), .result-content"],
        address: ".url_wrapper, .external-link",
      },
    ],
    leaveOut: ".result-images, #sidebar",
    noResults: ".dialog-error-block, .result-images",
    paging: { form: "form.next_page", parameter: "pageno", first: 1 },
  },
];

const CUSTOM = ENGINES[ENGINES.length - 1];

/**
 * The engine at an address. An unknown host gets the "custom" entry.
 * @param {URL} url
 * @returns {Engine}
 */
export function engineFor(url) {
  const onHost = ENGINES.filter((engine) => engine.hosts.test(url.hostname));
  // duckduckgo.com serves all three of its versions.
  return onHost.find((engine) => engine.path.test(url.pathname)) ?? onHost[0] ?? CUSTOM;
}

/**
 * The query as the address gives it.
 * @param {Engine} engine
 * @param {URL} url
 * @returns {string | null}
 */
export function queryInAddress(engine, url) {
  return engine.queryParameters.map((name) => url.searchParams.get(name)?.trim()).find(Boolean) ?? null;
}

/**
 * Whether the address may show web results, unlike a home page or an image tab.
 * @param {Engine} engine
 * @param {URL} url
 */
export function isSearchAddress(engine, url) {
  if (!engine.path.test(url.pathname)) return false;
  const tabs = Object.entries(engine.webTab ?? {});
  if (!tabs.every(([name, web]) => web.test(url.searchParams.get(name) ?? ""))) return false;
  if (queryInAddress(engine, url) !== null) return true;
  return engine.id === "custom" ? /search/i.test(url.pathname) : Boolean(engine.posts);
}
