package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;

/** The variables that a configuration defines and uses. One may be used before it is defined. */
public final class VariableNames {
    private static final ImmutableSet<String> FIXED = namesOf("""
            binary_remote_addr body_bytes_sent bytes_sent connection connection_requests connection_time connections_active
            connections_reading connections_waiting connections_writing content_length content_type date_gmt date_local
            document_root document_uri fastcgi_path_info fastcgi_script_name gzip_ratio host hostname http2 http3 https
            is_args limit_conn_status limit_req_status msec nginx_version pid pipe proxy_add_x_forwarded_for
            proxy_protocol_addr proxy_protocol_port proxy_protocol_server_addr proxy_protocol_server_port query_string
            realip_remote_addr realip_remote_port realpath_root remote_addr remote_port remote_user request request_body
            request_body_file request_completion request_filename request_id request_length request_method request_time
            request_uri scheme server_addr server_name server_port server_protocol slice_range status tcpinfo_rcv_space
            tcpinfo_rtt tcpinfo_rttvar tcpinfo_snd_cwnd time_iso8601 time_local uid_got uid_set upstream_addr
            upstream_bytes_received upstream_bytes_sent upstream_cache_etag upstream_cache_last_modified
            upstream_cache_status upstream_connect_time upstream_header_time upstream_response_length
            upstream_response_time upstream_status uri""");
    private static final ImmutableSet<String> CHANGEABLE = namesOf("""
            ancient_browser args invalid_referer limit_rate modern_browser msie proxy_host proxy_port secure_link
            secure_link_expires ssl_alpn_protocol ssl_cipher ssl_ciphers ssl_client_cert ssl_client_escaped_cert
            ssl_client_fingerprint ssl_client_i_dn ssl_client_i_dn_legacy ssl_client_raw_cert ssl_client_s_dn
            ssl_client_s_dn_legacy ssl_client_serial ssl_client_v_end ssl_client_v_remain ssl_client_v_start
            ssl_client_verify ssl_curve ssl_curves ssl_early_data ssl_protocol ssl_server_name ssl_session_id
            ssl_session_reused uid_reset""");
    private static final ImmutableSet<String> PREFIXES = namesOf("""
            arg_ cookie_ http_ proxy_protocol_tlv_ sent_http_ sent_trailer_ upstream_cookie_ upstream_http_
            upstream_trailer_""");

    private final Set<String> defined = new TreeSet<>();
    private final Set<String> used = new LinkedHashSet<>();

    /** Whether nginx itself has it. */
    public static boolean isBuiltIn(String name) {
        return FIXED.contains(name)
                || CHANGEABLE.contains(name)
                || PREFIXES.stream().anyMatch(name::startsWith);
    }

    /** @param variable with its sign */
    void define(String variable, Place place) {
        if (!variable.startsWith("$") || variable.length() == 1) {
            throw place.refuse("invalid variable name '%s'", variable);
        }
        String name = Ascii.toLowerCase(variable.substring(1));
        if (FIXED.contains(name)) {
            throw place.refuse("the duplicate '%s' variable", variable.substring(1));
        }
        defined.add(name);
    }

    void useIn(String text, Place place) {
        try {
            Interpolation.expand(text, name -> {
                used.add(name);
                return "";
            });
        } catch (ConfigException malformed) {
            throw place.refuse("%s", malformed.text());
        }
    }

    void requireAllKnown() {
        for (String name : used) {
            if (!defined.contains(name) && !isBuiltIn(name) && !(name.length() == 1 && Units.number(name) > 0)) {
                throw ConfigException.of("unknown '%s' variable", name);
            }
        }
    }

    private static ImmutableSet<String> namesOf(String text) {
        return ImmutableSet.copyOf(
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(text));
    }
}
