//! Whether the locale's character set is UTF-8, judged by the locale's name.

/// The locales that have an older character set when their name gives none, from glibc's list of supported locales.
/// All its other locales, such as `en_IN`, have only ever been UTF-8.
const OLDER_THAN_UTF_8: &str = "\
    aa_DJ af_ZA an_ES ar_AE ar_BH ar_DZ ar_EG ar_IQ ar_JO ar_KW ar_LB ar_LY ar_MA ar_OM ar_QA ar_SA ar_SD \
    ar_SY ar_TN ar_YE ast_ES be_BY bg_BG br_FR bs_BA ca_AD ca_ES ca_FR ca_IT cs_CZ cy_GB da_DK de_AT de_BE \
    de_CH de_DE de_IT de_LU el_GR el_CY en_AU en_BW en_CA en_DK en_GB en_HK en_IE en_NZ en_PH en_SG en_US \
    en_ZA en_ZW es_AR es_BO es_CL es_CO es_CR es_DO es_EC es_ES es_GT es_HN es_MX es_NI es_PA es_PE es_PR \
    es_PY es_SV es_US es_UY es_VE et_EE eu_ES eu_FR fi_FI fo_FO fr_BE fr_CA fr_CH fr_FR fr_LU ga_IE gd_GB \
    gl_ES gv_GB he_IL hr_HR hsb_DE hu_HU id_ID is_IS it_CH it_IT ka_GE kk_KZ kl_GL ku_TR kw_GB lg_UG lt_LT \
    lv_LV mg_MG mi_NZ mk_MK ms_MY mt_MT nb_NO nl_BE nl_NL nn_NO oc_FR om_KE pl_PL pt_BR pt_PT ro_RO ru_RU \
    ru_UA sk_SK sl_SI so_DJ so_KE so_SO sq_AL st_ZA sv_FI sv_SE tg_TJ th_TH tl_PH tr_CY tr_TR uk_UA uz_UZ \
    wa_BE xh_ZA yi_US zh_CN zh_HK zh_SG zh_TW zu_ZA";

/// `var` reads the environment. An unset locale counts as UTF-8, since containers and Windows set none and support it.
pub fn is_utf8(var: impl Fn(&str) -> String) -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(var).find(|value| !value.is_empty());
    locale.is_none_or(|name| names_utf8(&name))
}

/// A name has the form `language_TERRITORY.charset@modifier`, in which only the language is required.
fn names_utf8(name: &str) -> bool {
    if name.to_lowercase().replace('-', "").contains("utf8") {
        return true;
    }
    let language = name.split(['_', '@']).next().unwrap_or_default();
    // `C`, `POSIX` and old aliases such as `german` are not language codes, and count as not UTF-8.
    let has_a_language = (2..=3).contains(&language.len());
    has_a_language
        && !name.contains('.')
        && !name.ends_with("@euro")
        && !OLDER_THAN_UTF_8.split(' ').any(|older| older == name)
}
