package dev.kubesim.service.tenant;

import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.repository.CrudRepository;

interface TokenRepository extends CrudRepository<TokenRow, String> {
    Optional<TokenRow> findByTenantAndId(String tenant, String id);

    List<TokenRow> findByTenantAndIdGreaterThanOrderById(String tenant, String after, Limit limit);
}
