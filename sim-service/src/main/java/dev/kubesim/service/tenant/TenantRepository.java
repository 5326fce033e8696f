package dev.kubesim.service.tenant;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.repository.CrudRepository;

interface TenantRepository extends CrudRepository<TenantRow, String> {
    List<TenantRow> findByNameGreaterThanOrderByName(String after, Limit limit);
}
