package io.seawall.shop;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.MapKey;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The shop's SQL. It knows nothing of caching. */
@Mapper
interface ProductMapper {
  @Select("select id, name, price_cents from shop_product where id = #{id}")
  Optional<Product> find(long id);

  @MapKey("id")
  @Select(
      """
      <script>
        select id, name, price_cents from shop_product where id in
        <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
      </script>
      """)
  Map<Long, Product> findAll(@Param("ids") Set<Long> ids);

  /** The first hundred in a range of cents. */
  @Select(
      """
      select id, name, price_cents from shop_product
      where price_cents between #{lowest} and #{highest} order by id limit 100
      """)
  List<Product> pricedBetween(long lowest, long highest);

  @Select("select stock from shop_product where id = #{id}")
  Optional<Integer> stock(long id);

  @Select("select id from shop_product")
  List<Long> allIds();

  /** Returns whether there is such a product. */
  @Update(
      """
      update shop_product
      set name = #{change.name}, price_cents = #{change.priceCents}, stock = #{change.stock}
      where id = #{id}
      """)
  boolean update(long id, Change change);
}
